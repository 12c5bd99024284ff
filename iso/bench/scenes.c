#include "scenes.h"

#include "core/fail.h"
#include "core/memory.h"
#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "demos/common/shapes.h"

static shape_builder builder;

typedef struct draft {
    tsr_draw *draws;
    tsr_material *materials;
    uint32_t count;
} draft;

static draft begin(uint32_t capacity)
{
    return (draft){.draws = memory_allocate(capacity * sizeof(tsr_draw)),
                   .materials = memory_allocate(capacity * sizeof(tsr_material))};
}

/* Turns what the builder holds into the next draw. */
static void add_draw(draft *list, tsr_material material)
{
    list->materials[list->count] = material;
    list->draws[list->count] =
        (tsr_draw){.mesh = shape_pack(&builder), .material = &list->materials[list->count]};
    list->count++;
}

static scene finish(const draft *list, tsr_vec3 eye, tsr_vec3 target)
{
    builder.transform = NULL;
    builder.color = 0;
    return (scene){list->draws, list->count, .subject.home = {eye, target, 60, 0.1f, 100}};
}

static scene finish_head_on(const draft *list)
{
    return finish(list, (tsr_vec3){0, 0, 3}, (tsr_vec3){0});
}

/* Where the builder puts the shapes that follow. */
static void move_to(tsr_vec3 position, tsr_vec3 axis, float degrees)
{
    static tsr_mat4 transform;
    transform = shape_place(position, axis, tsr_radians(degrees), (tsr_vec3){1, 1, 1});
    builder.transform = &transform;
}

static const tsr_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

scene scene_knot(uint32_t segments, uint32_t sides)
{
    draft list = begin(1);
    move_to((tsr_vec3){0}, x_axis, 70);
    shape_knot(&builder, 2, 3, 0.85f, 0.24f, segments, sides);
    add_draw(&list, (tsr_material){.base_color = paint_new_color(PAINT_IVORY, 1)});
    return finish_head_on(&list);
}

/* An interior: large and small textured triangles, some masked, with much hidden behind them. */
static scene hall(void)
{
    enum {
        BAYS = 14
    };
    static const float cutoff = 0.45f;
    draft list = begin(4);
    for (int side = 0; side < 4; side++) {
        tsr_vec3 out = shape_circle(0.25f * (float)side);
        move_to((tsr_vec3){5 * out.x, 5 - 5 * out.z, 0}, z_axis, 90.0f * (float)side);
        shape_grid(&builder, 10, 48, 14, 70);
    }
    move_to((tsr_vec3){0, 5, -24}, x_axis, 90);
    shape_grid(&builder, 10, 10, 14, 14);
    add_draw(&list, (tsr_material){.texture = paint_tiles(1024, 16, PAINT_IVORY, PAINT_SLATE)});

    for (int i = 0; i < 2 * BAYS; i++) {
        tsr_vec3 foot = {i % 2 ? 3 : -3, 0, 20 - 1.5f * (float)(i & ~1)};
        move_to((tsr_vec3){foot.x, 3, foot.z}, y_axis, 0);
        shape_cylinder(&builder, 0.45f, 0.35f, 6, 56);
        move_to((tsr_vec3){foot.x, 0.3f, foot.z}, y_axis, 0);
        shape_knot(&builder, 2, 7, 0.55f, 0.09f, 196, 14);
    }
    add_draw(&list, (tsr_material){.texture = paint_clouds(1024, 8, PAINT_IVORY, paint_hue(1))});

    for (int i = 0; i < BAYS; i++) {
        move_to((tsr_vec3){0, 6, 20 - 3 * (float)i}, x_axis, 90);
        shape_torus(&builder, 3, 0.35f, 112, 21);
    }
    add_draw(&list, (tsr_material){.texture = paint_checks(512, 32, PAINT_IVORY, paint_hue(4))});

    for (int i = 0; i < BAYS; i++) {
        move_to((tsr_vec3){i % 2 ? 1.7f : -1.7f, 4.5f, 18.5f - 3 * (float)i}, x_axis, 90);
        shape_grid(&builder, 1.4f, 3, 7, 14);
    }
    add_draw(&list, (tsr_material){.texture = paint_clouds(512, 4, paint_hue(0), 0x00fccf5c),
                                   .alpha_mode = TSR_ALPHA_MASK,
                                   .mask_cutoff = &cutoff,
                                   .double_sided = true});
    return finish(&list, (tsr_vec3){0.4f, 2, 17}, (tsr_vec3){0, 2.6f, 10});
}

/* Sheets that each fill the view, from far to near. A graded one has a colour at each corner. */
static scene sheets(uint32_t count, tsr_alpha_mode alpha_mode, bool graded)
{
    draft list = begin(count);
    for (uint32_t i = 0; i < count; i++) {
        move_to((tsr_vec3){0, 0, (float)i / (float)count - 1}, x_axis, 90);
        shape_grid(&builder, 12, 8, 1, 1);
        for (uint32_t corner = 0; graded && corner < builder.vertex_count; corner++)
            builder.vertices[corner].color = paint_hue(i + corner);
        add_draw(&list, (tsr_material){.base_color = paint_new_color(
                                           graded ? PAINT_IVORY : paint_hue(i), 0.2f),
                                       .alpha_mode = alpha_mode});
    }
    return finish_head_on(&list);
}

/* Long triangles, a pixel or two wide, whose boxes are far larger than they are. */
static scene slivers(void)
{
    draft list = begin(1);
    random_source source = {1};
    for (uint32_t i = 0; i < 2000; i++) {
        tsr_vec3 middle = tsr_vec3_scale(random_direction(&source), 0.9f);
        move_to(middle, z_axis, random_between(&source, 0, 360));
        builder.color = paint_hue(i);
        shape_triangle(&builder, (tsr_vec3){-2, 0, 0}, (tsr_vec3){2, 0, 0},
                       (tsr_vec3){2, 0.008f, 0});
    }
    add_draw(&list, (tsr_material){0});
    return finish_head_on(&list);
}

scene scene_boxes(uint32_t count, bool one_draw)
{
    const tsr_texture *textures[PAINT_HUES];
    for (uint32_t i = 0; i < PAINT_HUES; i++)
        textures[i] = paint_checks(32, 2, PAINT_IVORY, paint_hue(i));

    draft list = begin(count);
    random_source source = {2};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = i * 7919 % 10000; /* Any number of them spreads over the whole grid. */
        uint32_t column = cell % 125, row = cell / 125;
        tsr_vec3 position = {0.04f * (float)column - 2.5f, 0.04f * (float)row - 1.6f, 0};
        move_to(position, random_direction(&source), 45);
        shape_box(&builder, (tsr_vec3){0.025f, 0.025f, 0.025f});
        if (!one_draw || i == count - 1)
            add_draw(&list, (tsr_material){.base_color = paint_new_color(random_hash(i), 1),
                                           .texture = textures[i % PAINT_HUES]});
    }
    return finish_head_on(&list);
}

scene scene_built_in(built_in which)
{
    switch (which) {
    case SCENE_HALL:
        return hall();
    case SCENE_OVERDRAW:
    case SCENE_GRADED_OVERDRAW:
        return sheets(64, TSR_ALPHA_OPAQUE, which == SCENE_GRADED_OVERDRAW);
    case SCENE_SLIVERS:
        return slivers();
    case SCENE_LAYERS:
    case SCENE_GRADED_LAYERS:
        return sheets(16, TSR_ALPHA_BLEND, which == SCENE_GRADED_LAYERS);
    default:
        return scene_knot(1190, 84);
    }
}

scene scene_from_file(const void *file, size_t file_size)
{
    size_t size = 0;
    tsr_model model;
    tsr_status status = tsr_model_size(file, file_size, &size);
    if (status == TSR_OK)
        status = tsr_model_open(&model, memory_allocate(size), size, file, file_size);
    if (status != TSR_OK)
        fail("cannot open the model: %s", tsr_status_text(status));
    return (scene){
        model.draws, model.draw_count,
        .subject = {model.bounds, .origin = {model.origin[0], model.origin[1], model.origin[2]}}};
}
