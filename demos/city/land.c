/* The ground, the water and the trees. */
#include "demos/city/mason.h"
#include "demos/common/paint.h"

#define CARRIAGEWAY 6.2f /* From the middle of a street to its kerb. */
#define LAWN_LEVEL 0.5f
#define LAWN_REPEAT 240.0f

static const tsr_vec3 origin = {0, 0, 0};
static tsr_material leaves = {.shader = &city_matte_shader}, grass = {.shader = &city_matte_shader};

/* ---- Textures ---- */

static float noise(float u, float v, uint32_t cells, uint32_t seed)
{
    return random_noise(u * (float)cells, v * (float)cells, cells, seed);
}

static bool is_stripe(float position, float period)
{
    return position / period - tsr_floor(position / period) < 0.5f;
}

/* One block, from the middle of a crossing to the middle of the next. */
static uint32_t street_color(float u, float v, const void *parameters)
{
    (void)parameters;
    float x = MIN(u, 1 - u) * BLOCK, z = MIN(v, 1 - v) * BLOCK;
    float across = MIN(x, z), along = MAX(x, z);
    float wear = noise(u, v, 24, 1);
    if (across > QUAY + 3)
        return paint_mix(0xff4c6834, 0xff6c7c44, wear);
    if (across > CARRIAGEWAY)
        return across < CARRIAGEWAY + 0.5f ? 0xffd0c8bc : paint_mix(0xffa89c8c, 0xffbcb0a0, wear);
    if (along > CARRIAGEWAY + 1 && along < CARRIAGEWAY + 4.5f && is_stripe(across, 1.25f))
        return 0xffdcdcd4;
    if (along > CARRIAGEWAY + 6 && across < 0.3f)
        return 0xffd0b058;
    if (along > CARRIAGEWAY + 6 && across > 3 && across < 3.3f && is_stripe(along, 6))
        return 0xffc8c8c4;
    return paint_mix(0xff505058, 0xff606064, wear);
}

/* Footpaths follow a contour of the noise. */
static uint32_t lawn_color(float u, float v, const void *parameters)
{
    (void)parameters;
    uint32_t green =
        paint_mix(0xff587c30, 0xff90a444, 0.7f * noise(u, v, 9, 2) + 0.3f * noise(u, v, 70, 3));
    float off_path = __builtin_fabsf(noise(u, v, 4, 4) - 0.5f);
    return paint_mix(0xffd8c4a0, green, CLAMP(off_path * 90 - 1.2f, 0, 1));
}

static uint32_t leaf_color(float u, float v, const void *parameters)
{
    (void)parameters;
    float light = 0.55f * noise(u, v, 10, 5) + 0.45f * noise(u, v, 24, 6);
    return paint_mix(0xff707880, 0xffffffff, CLAMP(2.2f * light - 0.5f, 0, 1));
}

/* ---- Level sheets ---- */

/* Small cells keep depths precise. The texture repeats every `repeat` metres from the origin. */
static void add_sheet(shape_builder *builder, tsr_bounds area, float cell, float repeat)
{
    uint32_t first = builder->vertex_count;
    tsr_vec3 size = tsr_vec3_sub(area.max, area.min);
    tsr_mat4 place = tsr_mat4_translation(tsr_vec3_add(area.min, tsr_vec3_scale(size, 0.5f)));
    builder->transform = &place;
    builder->color = 0xfefefe; /* A mesh that is all white would have no colours. */
    shape_grid(builder, size.x, size.z, (uint32_t)(size.x / cell) + 1,
               (uint32_t)(size.z / cell) + 1);
    builder->transform = NULL;
    for (shape_vertex *v = builder->vertices + first; v < builder->vertices + builder->vertex_count;
         v++) {
        v->u = v->position.x / repeat;
        v->v = v->position.z / repeat;
    }
}

void land_lawn(shape_builder *builder, tsr_vec3 centre, float width, float depth)
{
    add_sheet(builder,
              (tsr_bounds){{centre.x - width / 2, LAWN_LEVEL, centre.z - depth / 2},
                           {centre.x + width / 2, LAWN_LEVEL, centre.z + depth / 2}},
              BLOCK, LAWN_REPEAT);
    scene_place(scene_add(builder, grass, 0), origin, 0);
}

/* ---- Trees ---- */

typedef struct crown {
    tsr_vec3 centre;
    float radius;
    uint32_t color, seed;
} crown;

/* A lumpy ball, darker underneath. */
static void crown_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const crown *ball = parameters;
    tsr_vec3 meridian = shape_circle(v / 2);
    tsr_vec3 out = tsr_vec3_scale(shape_circle(u), meridian.x);
    out.y = meridian.z;
    float lump = random_noise(8 + 2.1f * out.x + out.y, 8 + 2.1f * out.z - out.y, 64, ball->seed);
    vertex->position =
        tsr_vec3_add(ball->centre, tsr_vec3_scale(out, ball->radius * (0.78f + 0.44f * lump)));
    vertex->normal = out;
    vertex->color = paint_mix(ball->color, 0x203018, 0.65f * v);
}

static void add_tree(shape_builder *builder, random_source *dice, float x, float z, float radius,
                     uint32_t lobes)
{
    static const uint32_t colors[] = {0x5c8434, 0x74943c, 0x4c7838, 0x8ca040,
                                      0x648c38, 0xc09838, 0x587c30, 0xb86c30};
    uint32_t color = colors[random_below(dice, COUNT_OF(colors))];
    radius *= random_between(dice, 0.8f, 1.2f);
    tsr_vec3 top = {x, 1.5f * radius, z};
    mason trunk = {builder, .at = circle(x, 0, z, 0.1f * radius, 3)};
    mason_rise(&trunk, radius, 0, 0x584434);
    for (uint32_t i = 0; i < lobes; i++) {
        crown ball = {top, i ? 0.7f * radius : radius, color, random_bits(dice)};
        if (i) {
            tsr_vec3 aside = shape_circle(random_between(dice, 0, 1));
            aside.y = -0.45f;
            ball.centre = tsr_vec3_add(top, tsr_vec3_scale(aside, 0.8f * radius));
        }
        shape_surface(builder, crown_point, &ball, lobes > 1 ? 7 : 5, lobes > 1 ? 4 : 3);
    }
}

city_part *land_street_trees(shape_builder *builder, uint32_t seed)
{
    random_source dice = {seed};
    for (int i = 0; i < 4; i++)
        add_tree(builder, &dice, 14 * (float)i - 21, LOT + 3, 3.4f, 1);
    for (int i = 0; i < 3; i++)
        add_tree(builder, &dice, LOT + 3, 17 * (float)i - 17, 3.4f, 1);
    return scene_add(builder, leaves, PART_SMALL);
}

city_part *land_grove(shape_builder *builder, uint32_t seed)
{
    random_source dice = {seed + 10};
    for (uint32_t cell = 0; cell < 16; cell++) {
        uint32_t column = cell % 4, row = cell / 4;
        float x = 17 * (float)column - 25.5f + random_between(&dice, -6, 6);
        float z = 17 * (float)row - 25.5f + random_between(&dice, -6, 6);
        if (random_below(&dice, 8) > seed)
            add_tree(builder, &dice, x, z, 7.2f, 3);
    }
    return scene_add(builder, leaves, PART_CASTS);
}

/* ---- Banks ---- */

/* One block's length of bank, with the street along z = 0 and the water toward +z. */
static void build_quays(shape_builder *builder)
{
    mason_prism(builder, rectangle(0, WATER_LEVEL, QUAY, BLOCK / 2, 0.6f), 1 - WATER_LEVEL,
                0x8c8478 | WINDOWS(3, 5));
    city_part *wall = scene_add(builder, (tsr_material){0}, PART_MIRRORED | PART_CASTS);
    random_source dice = {20};
    for (int i = 0; i < 5; i++)
        add_tree(builder, &dice, 13 * (float)i - 26, QUAY - 5.5f, 4.2f, 2);
    city_part *trees = scene_add(builder, leaves, PART_CASTS | PART_MIRRORED | PART_SMALL);

    for (int32_t i = -CITY_BLOCKS; i < CITY_BLOCKS; i++) {
        float along = ((float)i + 0.5f) * BLOCK;
        const tsr_vec3 places[4] = {
            {along, 0, 0}, {0, 0, along}, {along, 0, RIVER_WIDTH}, {BLOCK, 0, along}};
        const bool exists[4] = {i != 0, i < 0, true, i < 0};
        for (int side = 0; side < 4; side++) {
            if (!exists[side])
                continue;
            scene_place(wall, places[side], (float)side / 4);
            scene_place(trees, places[side], (float)side / 4);
        }
    }

    /* The two corners where the canal meets the river. */
    for (int side = 0; side < 2; side++)
        mason_prism(builder,
                    rectangle(side ? BLOCK - QUAY / 2 : QUAY / 2, WATER_LEVEL, QUAY / 2,
                              QUAY / 2 + 0.6f, QUAY / 2 + 0.6f),
                    -WATER_LEVEL + 0.1f, 0x8c8478);
    scene_place(scene_add(builder, (tsr_material){0}, PART_MIRRORED), origin, 0);
}

void land_build(shape_builder *builder)
{
    const float edge = CITY_EDGE, level = WATER_LEVEL;
    tsr_texture *streets = paint_texture(256, 256, street_color, NULL);
    streets->filter = TSR_FILTER_TRILINEAR;
    grass.texture = paint_texture(256, 256, lawn_color, NULL);
    leaves.texture = paint_texture(64, 64, leaf_color, NULL);

    add_sheet(builder, (tsr_bounds){{-edge, 0, -edge}, {QUAY, 0, QUAY}}, 4 * BLOCK, BLOCK);
    add_sheet(builder, (tsr_bounds){{BLOCK - QUAY, 0, -edge}, {edge, 0, QUAY}}, 4 * BLOCK, BLOCK);
    add_sheet(builder, (tsr_bounds){{-edge, 0, RIVER_WIDTH - QUAY}, {edge, 0, edge}}, 4 * BLOCK,
              BLOCK);
    scene_place(
        scene_add(builder, (tsr_material){.texture = streets, .shader = &city_matte_shader}, 0),
        origin, 0);

    add_sheet(builder, (tsr_bounds){{-edge, level, 0}, {edge, level, RIVER_WIDTH}}, 1.6f * BLOCK,
              BLOCK);
    add_sheet(builder, (tsr_bounds){{0, level, -edge}, {BLOCK, level, 1}}, 1.6f * BLOCK, BLOCK);
    tsr_material water = {.shader = &city_water_shader};
    scene_place(scene_add(builder, water, 0), origin, 0);

    build_quays(builder);
}
