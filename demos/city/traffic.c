/* What moves: cars, boats and balloons. Each one's place is a function of the time alone. */
#include "demos/city/mason.h"

/* A mesh of cars this long repeats down a lane, so it can slide for ever. */
#define CONVOY 240.0f
#define CONVOYS_IN_LANE 10
#define STREETS 8
#define BRIDGE_CARS 12 /* Of each colour. */
#define BOATS 9
#define GORES 12

static const uint32_t car_colors[] = {0xf0c030, 0xe8e8e8, 0xc03028, 0x3868a8, 0xa8acb0, 0x383c44};
static const uint32_t balloon_colors[][2] = {
    {0xe04830, 0xf8e8c8}, {0x2890a8, 0xf8c840}, {0xf09028, 0x803870}};
static const tsr_vec3 moorings[] = {{-300, 150, 150}, {-330, 175, -760}, {330, 215, 130},
                                    {-120, 260, 420}, {-470, 105, -930}, {240, 120, 330}};

static city_part *convoys, *bridge_cars[3], *boats[2], *balloons[COUNT_OF(balloon_colors)];

static float wrap(float value, float period)
{
    return value - period * tsr_floor(value / period);
}

/* All vehicles head along +x. */
static void add_car(shape_builder *builder, float x, float z, uint32_t color)
{
    mason_prism(builder, rectangle(x, 0.3f, z, 2.3f, 0.95f), 0.8f, color);
    mason cabin = {builder, .at = rectangle(x - 0.3f, 1.1f, z, 1.4f, 0.9f)};
    mason_rise(&cabin, 0.6f, 0.25f, 0x28303c);
    mason_cap(&cabin, color);
}

static void add_hull(shape_builder *builder, float half_length, float half_width, uint32_t color)
{
    mason hull = {builder, .at = circle(0, 0, 0, half_width, 10)};
    hull.at.half_x = half_length;
    mason_rise(&hull, 0.5f * half_width, -0.15f * half_width, color);
    mason_cap(&hull, 0xc8a878);
}

static void add_ferry(shape_builder *builder)
{
    add_hull(builder, 19, 5, 0x284868);
    mason_prism(builder, rectangle(-1, 2.5f, 0, 11, 3.6f), 3, 0xf0ece4 | WINDOWS(10, 6));
    mason_prism(builder, rectangle(0, 5.5f, 0, 7, 2.8f), 2.6f, 0xf0ece4 | WINDOWS(10, 6));
    mason_prism(builder, circle(-3, 8.1f, 0, 1.3f, 8), 3, 0xd05030);
}

static void add_yacht(shape_builder *builder)
{
    add_hull(builder, 8, 2.2f, 0xf0ece4);
    builder->color = 0xfcf8f0;
    shape_triangle(builder, (tsr_vec3){-7, 2.4f, 1.6f}, (tsr_vec3){1, 2.4f, 0},
                   (tsr_vec3){1, 20, 0});
    shape_triangle(builder, (tsr_vec3){1.4f, 2, 1.2f}, (tsr_vec3){8, 1.6f, 0},
                   (tsr_vec3){1.2f, 17, 0});
}

/* One gore of a balloon, from the crown down to the mouth. */
static void gore_point(shape_vertex *vertex, float u, float v, const void *gore)
{
    tsr_vec3 meridian = shape_circle(0.46f * v);
    float bulge = 1 + 0.16f * u * (1 - u);
    vertex->position = tsr_vec3_scale(shape_circle((*(const float *)gore + u) / GORES),
                                      10 * meridian.x * bulge * (1 - 0.35f * v * v));
    vertex->position.y = 10 * meridian.z - 4 * v * v * v;
}

static void add_balloon(shape_builder *builder, const uint32_t colors[2])
{
    for (int i = 0; i < GORES; i++) {
        float gore = (float)i;
        builder->color = colors[i % 2];
        shape_surface(builder, gore_point, &gore, 2, 14);
    }
    mason basket = {builder, .at = rectangle(0, -17.5f, 0, 0.05f, 0.05f)};
    mason_rise(&basket, 0, -1, 0x6c4c2c);
    mason_rise(&basket, 1.4f, 0, 0x8c6438);
    mason_cap(&basket, 0x40301c);
    for (int i = 0; i < 4; i++) {
        tsr_vec3 out = shape_circle(((float)i + 0.5f) / 4);
        mason_beam(builder, (tsr_vec3){1.3f * out.x, -16.1f, 1.3f * out.z},
                   (tsr_vec3){1.7f * out.x, -13.4f, 1.7f * out.z}, 0.15f, 0x40301c);
    }
}

static city_part *add_fleet(shape_builder *builder, uint32_t count, uint32_t flags,
                            bool double_sided)
{
    city_part *fleet =
        scene_add(builder, (tsr_material){.double_sided = double_sided}, flags | PART_MOVES);
    for (uint32_t i = 0; i < count; i++)
        scene_place(fleet, (tsr_vec3){0, 0, 0}, 0);
    return fleet;
}

void traffic_build(shape_builder *builder)
{
    random_source dice = {1};
    for (int i = 0; i < 10; i++) {
        float x = CONVOY * (((float)i + random_between(&dice, 0.1f, 0.9f)) / 10 - 0.5f);
        add_car(builder, x, i % 3 ? 1.6f : 4.6f,
                car_colors[random_below(&dice, COUNT_OF(car_colors))]);
    }
    convoys = add_fleet(builder, 2 * STREETS * CONVOYS_IN_LANE, PART_SMALL, false);
    for (size_t i = 0; i < COUNT_OF(bridge_cars); i++) {
        add_car(builder, 0, i % 2 ? 2 : 5.5f, car_colors[i]);
        bridge_cars[i] = add_fleet(builder, BRIDGE_CARS, PART_SMALL, false);
    }
    add_ferry(builder);
    boats[0] = add_fleet(builder, BOATS, PART_CASTS | PART_MIRRORED, false);
    add_yacht(builder);
    boats[1] = add_fleet(builder, 2 * BOATS, PART_CASTS | PART_MIRRORED, true);
    for (size_t i = 0; i < COUNT_OF(balloons); i++) {
        add_balloon(builder, balloon_colors[i]);
        balloons[i] = add_fleet(builder, COUNT_OF(moorings) / COUNT_OF(balloons),
                                PART_CASTS | PART_MIRRORED, false);
    }
}

/* Traffic keeps to the far bank and to streets that bridge the canal, short of the park. */
static void move_convoys(float time)
{
    static const float rows[STREETS] = {RIVER_BLOCKS, 0, -2, -4, -6, -8, -14, -16};
    tsr_mat4 *place = convoys->places;
    for (uint32_t lane = 0; lane < 2 * STREETS; lane++) {
        float way = lane % 2 ? -1.0f : 1.0f;
        float slid = wrap(time * (11 + (float)(lane % 5)) + 67 * (float)lane, CONVOY);
        for (int i = 0; i < CONVOYS_IN_LANE; i++) {
            float x = way * (slid + CONVOY * ((float)i - CONVOYS_IN_LANE / 2.0f));
            *place++ =
                scene_transform((tsr_vec3){x, 0, rows[lane / 2] * BLOCK}, lane % 2 ? 0.5f : 0);
        }
    }
}

/* They go on for some blocks past each bank, and turn back out of sight. */
static void move_bridge_cars(float time)
{
    const float beyond = 3 * BLOCK, length = RIVER_WIDTH + 2 * beyond;
    for (uint32_t color = 0; color < COUNT_OF(bridge_cars); color++) {
        for (uint32_t i = 0; i < BRIDGE_CARS; i++) {
            float start = (float)(random_hash(color * BRIDGE_CARS + i) % 30 + 80 * i + 38 * color);
            float z = wrap(start + 15 * time, length) - beyond;
            z = i % 2 ? z : RIVER_WIDTH - z;
            bridge_cars[color]->places[i] = scene_transform(
                (tsr_vec3){BRIDGE_X, landmarks_deck_height(z), z}, i % 2 ? 0.75f : 0.25f);
        }
    }
}

/* Each boat sails a long thin loop of its own, between the pylons. */
static void move_boats(float time)
{
    for (uint32_t kind = 0; kind < COUNT_OF(boats); kind++) {
        for (uint32_t i = 0; i < boats[kind]->count; i++) {
            random_source dice = {100 * kind + i};
            float start = random_between(&dice, 0, 1);
            float length = random_between(&dice, 500, 1500);
            float width = kind ? 14 + 3.5f * (float)i : 82 + 4 * (float)i;
            tsr_vec3 round = shape_circle(start + time * (kind ? 0.6f : 1.1f) / length);
            tsr_vec3 ahead = tsr_vec3_normalize((tsr_vec3){length * round.z, 0, -width * round.x});
            tsr_mat4 *place = &boats[kind]->places[i];
            *place = scene_transform(
                (tsr_vec3){length * round.x - 200, WATER_LEVEL, RIVER_WIDTH / 2 + width * round.z},
                0);
            place->m[0] = place->m[10] = ahead.x;
            place->m[2] = ahead.z;
            place->m[8] = -ahead.z;
        }
    }
}

void traffic_move(float time)
{
    move_convoys(time);
    move_bridge_cars(time);
    move_boats(time);
    for (uint32_t i = 0; i < COUNT_OF(moorings); i++) {
        tsr_vec3 drift = tsr_vec3_scale(shape_circle(time / FLIGHT_SECONDS + (float)i / 5), 22);
        drift.y = 0.4f * drift.x;
        balloons[i % COUNT_OF(balloons)]->places[i / COUNT_OF(balloons)] =
            scene_transform(tsr_vec3_add(moorings[i], drift), time / FLIGHT_SECONDS);
    }
}
