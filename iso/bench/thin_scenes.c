#include "thin_scenes.h"

#include "core/memory.h"
#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "draft.h"

scene scene_slivers(void)
{
    draft list = draft_begin(1);
    random_source source = {1};
    for (uint32_t i = 0; i < 2000; i++) {
        tsr_vec3 middle = tsr_vec3_scale(random_direction(&source), 0.9f);
        draft_move(&list, middle, z_axis, random_between(&source, 0, 360));
        list.shapes->color = paint_hue(i);
        shape_triangle(list.shapes, (tsr_vec3){-2, 0, 0}, (tsr_vec3){2, 0, 0},
                       (tsr_vec3){2, 0.008f, 0});
    }
    draft_add(&list, (tsr_material){0});
    return draft_finish_head_on(&list);
}

static tsr_vec3 random_point(random_source *source, tsr_vec3 reach)
{
    float x = random_between(source, -reach.x, reach.x);
    float y = random_between(source, -reach.y, reach.y);
    return (tsr_vec3){x, y, random_between(source, -reach.z, reach.z)};
}

scene scene_many_slivers(void)
{
    draft list = draft_begin(1);
    random_source source = {5};
    for (uint32_t i = 0; i < 20000; i++) {
        tsr_vec3 middle = random_point(&source, (tsr_vec3){2.2f, 1.1f, 0.5f});
        draft_move(&list, middle, z_axis, random_between(&source, 0, 360));
        float half = random_between(&source, 0.2f, 1);
        list.shapes->color = paint_hue(i);
        shape_triangle(list.shapes, (tsr_vec3){-half, 0, 0}, (tsr_vec3){half, 0, 0},
                       (tsr_vec3){half, 0.006f, 0});
        list.shapes->vertices[3 * i].color = paint_hue(i + 2);
    }
    draft_add(&list, (tsr_material){0});
    return draft_finish_head_on(&list);
}

scene scene_lines(uint32_t count)
{
    const tsr_vec3 reach = {2, 1, 0.5f};
    const float longest = 2.5f, halvings = 7;
    tsr_vec3 *ends = memory_allocate(2 * count * sizeof *ends);
    uint32_t *colors = memory_allocate(2 * count * sizeof *colors);
    random_source source = {6};
    for (uint32_t i = 0; i < count; i++) {
        tsr_vec3 middle = random_point(&source, reach);
        /* The golden ratio spreads any number of lengths evenly over the halvings. */
        float step = 0.618034f * (float)i;
        float length = longest * tsr_exp2(-halvings * (step - tsr_floor(step)));
        tsr_vec3 half = tsr_vec3_scale(random_direction(&source), length / 2);
        ends[2 * i] = tsr_vec3_sub(middle, half);
        ends[2 * i + 1] = tsr_vec3_add(middle, half);
        colors[2 * i] = paint_hue(i);
        colors[2 * i + 1] = paint_hue(i + 2);
    }

    tsr_vec3 corner = tsr_vec3_add(reach, tsr_vec3_scale((tsr_vec3){1, 1, 1}, longest / 2));
    tsr_mesh *mesh = memory_allocate(sizeof *mesh);
    *mesh = (tsr_mesh){.positions = {.data = ends, .stride = sizeof *ends},
                       .colors = {.data = colors},
                       .vertex_count = 2 * count,
                       .bounds = {tsr_vec3_scale(corner, -1), corner}};

    draft list = draft_begin(1);
    list.materials[0].unlit = true;
    list.draws[list.count++] =
        (tsr_draw){.mesh = mesh, .material = list.materials, .primitive = TSR_PRIMITIVE_LINES};
    return draft_finish_head_on(&list);
}
