#include "dense_scenes.h"

#include "core/memory.h"
#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "draft.h"

/* From -1 to 1, and smooth over a sphere's seam and poles. */
static float ripple(tsr_vec3 p, float frequency)
{
    p = tsr_vec3_scale(p, frequency);
    return tsr_sin(p.x + 1.3f * tsr_sin(p.y)) * tsr_sin(1.1f * p.y + 0.9f * p.z + 1);
}

static void stone_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    (void)parameters;
    tsr_vec3 level = shape_circle(u), tilt = shape_circle(0.25f - 0.5f * v);
    tsr_vec3 out = {level.x * tilt.z, tilt.x, level.z * tilt.z};
    float lumps = ripple(out, 4), bumps = ripple(out, 23);
    vertex->position = tsr_vec3_scale(out, 0.8f + 0.09f * lumps + 0.015f * bumps);
    vertex->color = paint_mix(0xffa8683c, PAINT_IVORY, 0.5f + 0.3f * lumps + 0.2f * bumps);
}

scene scene_scan(uint32_t columns, uint32_t rows)
{
    draft list = draft_begin(1);
    shape_surface(list.shapes, stone_point, NULL, columns, rows);
    draft_add(&list, (tsr_material){0});
    return draft_finish_head_on(&list);
}

scene scene_one_tile(uint32_t segments, uint32_t sides)
{
    draft list = draft_begin(1);
    draft_move(&list, (tsr_vec3){0}, x_axis, 70);
    shape_knot(list.shapes, 2, 3, 0.85f, 0.24f, segments, sides);
    for (uint32_t i = 0; i < list.shapes->vertex_count; i++)
        list.shapes->vertices[i].color = paint_wheel(list.shapes->vertices[i].u);
    draft_add(&list, (tsr_material){0});
    scene made = draft_finish_head_on(&list);
    made.in_one_tile = true;
    return made;
}

static void add_shard(shape_builder *shapes)
{
    static const tsr_vec3 corners[4] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    static const uint8_t faces[4][3] = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}};
    for (uint32_t i = 0; i < 4; i++) {
        const uint8_t *face = faces[i];
        shape_triangle(shapes, corners[face[0]], corners[face[1]], corners[face[2]]);
        for (uint32_t k = 0; k < 3; k++)
            shapes->vertices[3 * i + k].color = paint_hue(2 * face[k]);
    }
}

scene scene_debris(uint32_t count)
{
    struct {
        uint32_t count;
        tsr_mat4 transforms[];
    } *field = memory_allocate(sizeof *field + count * sizeof(tsr_mat4));
    field->count = count;
    random_source source = {7};
    for (uint32_t i = 0; i < count; i++) {
        float x = random_between(&source, -2.4f, 2.4f);
        float y = random_between(&source, -1.35f, 1.35f);
        float z = random_between(&source, -1, 0.3f);
        float size = random_between(&source, 0.004f, 0.012f);
        tsr_vec3 axis = random_direction(&source);
        field->transforms[i] =
            shape_place((tsr_vec3){x, y, z}, axis, random_between(&source, 0, 2 * TSR_PI),
                        (tsr_vec3){size, size, size});
    }

    draft list = draft_begin(1);
    add_shard(list.shapes);
    tsr_draw *draw = draft_add(&list, (tsr_material){0});
    draw->transforms = field->transforms;
    draw->instances = &field->count;
    return draft_finish_head_on(&list);
}
