#include "solid_scenes.h"

#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "draft.h"

scene scene_knot(uint32_t segments, uint32_t sides)
{
    draft list = draft_begin(1);
    draft_move(&list, (tsr_vec3){0}, x_axis, 70);
    shape_knot(list.shapes, 2, 3, 0.85f, 0.24f, segments, sides);
    draft_add(&list, (tsr_material){.base_color = paint_new_color(PAINT_IVORY, 1)});
    return draft_finish_head_on(&list);
}

scene scene_hall(void)
{
    enum {
        BAYS = 14
    };
    static const float cutoff = 0.45f;
    draft list = draft_begin(4);
    for (int side = 0; side < 4; side++) {
        tsr_vec3 out = shape_circle(0.25f * (float)side);
        draft_move(&list, (tsr_vec3){5 * out.x, 5 - 5 * out.z, 0}, z_axis, 90.0f * (float)side);
        shape_grid(list.shapes, 10, 48, 14, 70);
    }
    draft_move(&list, (tsr_vec3){0, 5, -24}, x_axis, 90);
    shape_grid(list.shapes, 10, 10, 14, 14);
    draft_add(&list, (tsr_material){.texture = paint_tiles(1024, 16, PAINT_IVORY, PAINT_SLATE)});

    for (int i = 0; i < 2 * BAYS; i++) {
        tsr_vec3 foot = {i % 2 ? 3 : -3, 0, 20 - 1.5f * (float)(i & ~1)};
        draft_move(&list, (tsr_vec3){foot.x, 3, foot.z}, y_axis, 0);
        shape_cylinder(list.shapes, 0.45f, 0.35f, 6, 56);
        draft_move(&list, (tsr_vec3){foot.x, 0.3f, foot.z}, y_axis, 0);
        shape_knot(list.shapes, 2, 7, 0.55f, 0.09f, 196, 14);
    }
    draft_add(&list, (tsr_material){.texture = paint_clouds(1024, 8, PAINT_IVORY, paint_hue(1))});

    for (int i = 0; i < BAYS; i++) {
        draft_move(&list, (tsr_vec3){0, 6, 20 - 3 * (float)i}, x_axis, 90);
        shape_torus(list.shapes, 3, 0.35f, 112, 21);
    }
    draft_add(&list, (tsr_material){.texture = paint_checks(512, 32, PAINT_IVORY, paint_hue(4))});

    for (int i = 0; i < BAYS; i++) {
        draft_move(&list, (tsr_vec3){i % 2 ? 1.7f : -1.7f, 4.5f, 18.5f - 3 * (float)i}, x_axis, 90);
        shape_grid(list.shapes, 1.4f, 3, 7, 14);
    }
    draft_add(&list, (tsr_material){.texture = paint_clouds(512, 4, paint_hue(0), 0x00fccf5c),
                                    .alpha_mode = TSR_ALPHA_MASK,
                                    .mask_cutoff = &cutoff,
                                    .double_sided = true});
    return draft_finish(&list, (tsr_vec3){0.4f, 2, 17}, (tsr_vec3){0, 2.6f, 10});
}

scene scene_floor(void)
{
    const float width = 400, repeats = 100;
    draft list = draft_begin(1);
    shape_grid(list.shapes, width, width, 1, 1);
    for (uint32_t i = 0; i < list.shapes->vertex_count; i++) {
        list.shapes->vertices[i].u *= repeats;
        list.shapes->vertices[i].v *= repeats;
    }
    draft_add(&list, (tsr_material){.texture = paint_tiles(512, 4, PAINT_IVORY, 0xff9c8f7cu)});
    scene made = draft_finish(&list, (tsr_vec3){0.3f, 1.7f, 3}, (tsr_vec3){0, 0.7f, 0});
    made.subject.home.far = width;
    return made;
}

scene scene_boxes(uint32_t count, bool one_draw)
{
    const tsr_texture *textures[PAINT_HUES];
    for (uint32_t i = 0; i < PAINT_HUES; i++)
        textures[i] = paint_checks(32, 2, PAINT_IVORY, paint_hue(i));

    draft list = draft_begin(count);
    random_source source = {2};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = i * 7919 % 10000; /* Any number of them spreads over the whole grid. */
        uint32_t column = cell % 125, row = cell / 125;
        tsr_vec3 position = {0.04f * (float)column - 2.5f, 0.04f * (float)row - 1.6f, 0};
        draft_move(&list, position, random_direction(&source), 45);
        shape_box(list.shapes, (tsr_vec3){0.025f, 0.025f, 0.025f});
        if (!one_draw || i == count - 1)
            draft_add(&list, (tsr_material){.base_color = paint_new_color(random_hash(i), 1),
                                            .texture = textures[i % PAINT_HUES]});
    }
    return draft_finish_head_on(&list);
}
