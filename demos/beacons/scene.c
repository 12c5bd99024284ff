#include "scene.h"

#include <math.h>
#include <stdlib.h>

#include "props.h"

#define MOST_LAMPS (2 + BEACON_COUNT + MOST_WISPS + MOST_BOLTS)
#define SHADOW_SIZE 1024
#define AHEAD ((tsr_vec3){0, 0, 1})
#define STONE_COLOR 0xff8c8c90u
#define BRASS_COLOR 0xffe0b060u

static tsr_lamp lamps[MOST_LAMPS];
static uint32_t lamp_count;

static tsr_vec3 cube(float side)
{
    return (tsr_vec3){side, side, side};
}

static uint32_t faded(uint32_t color, float alpha)
{
    return (uint32_t)(255 * alpha) << 24 | (color & 0xffffff);
}

/* Squaring is near enough to sRGB's curve. */
static tsr_lamp *add_lamp(tsr_vec3 position, uint32_t color, float strength, float range)
{
    float r = (float)(color >> 16 & 255), g = (float)(color >> 8 & 255), b = (float)(color & 255);
    tsr_vec3 light = tsr_vec3_scale((tsr_vec3){r * r, g * g, b * b}, strength / (255 * 255));
    lamps[lamp_count] = (tsr_lamp){.position = position, .range = range, .light = light};
    return &lamps[lamp_count++];
}

static void add_orb(tsr_vec3 position, float radius, uint32_t core, uint32_t color)
{
    props_place(PROP_CORE, position, AHEAD, cube(radius), core);
    props_place(PROP_GLOW, position, AHEAD, cube(7 * radius), color);
}

/* A ring of standing stones, and a forest beyond it. The one seed makes them the same each time. */
static void add_scenery(void)
{
    uint32_t seed = 0x2545f491;
    props_place(PROP_GROUND, cube(0), AHEAD, cube(1), 0xffffffff);
    for (int i = 0; i < 36; i++) {
        float turns = (float)i / 36, height = 1.3f + 0.7f * chance(&seed);
        tsr_vec3 facing = on_circle(turns + 0.03f * chance(&seed), 1, 0);
        props_place(PROP_BLOCK, on_circle(turns, FIELD_RADIUS, height / 2), facing,
                    (tsr_vec3){1.3f, height, 0.7f}, STONE_COLOR);
    }
    for (int i = 0; i < 150; i++) {
        float distance = 41 + 10 * chance(&seed), height = 7 + 2.5f * chance(&seed);
        for (int tier = 0; tier < 3; tier++) {
            float width = height * (0.3f - 0.07f * (float)tier);
            tsr_vec3 middle = on_circle((float)i / 150, distance, height * (float)(tier + 1) / 4);
            props_place(PROP_TREE, middle, AHEAD, (tsr_vec3){width, height / 2, width}, 0xff2c5840);
        }
    }
}

static void add_beacon(const beacon *one, float time)
{
    tsr_vec3 foot = one->position;
    float shaft = BEACON_HEIGHT - 0.5f;
    props_place(PROP_PILLAR, advance(foot, UP, 0.15f), AHEAD, (tsr_vec3){1, 0.3f, 1}, STONE_COLOR);
    props_place(PROP_PILLAR, advance(foot, UP, shaft / 2), AHEAD, (tsr_vec3){0.5f, shaft, 0.5f},
                STONE_COLOR);
    props_place(PROP_BOWL, advance(foot, UP, shaft + 0.2f), AHEAD, (tsr_vec3){0.75f, 0.4f, 0.75f},
                BRASS_COLOR);

    bool lit = one->charge >= 1;
    float flicker = 1 + 0.1f * tsr_sin(11 * time + foot.x) + 0.07f * tsr_sin(23 * time + foot.z);
    add_lamp(advance(foot, UP, BEACON_HEIGHT + 1), FLAME_COLOR,
             flicker * (lit ? 5 : 0.3f + one->charge), lit ? 11 : 6);
    if (lit)
        return;
    props_place(PROP_RING, foot, AHEAD, cube(BEACON_REACH),
                faded(FLAME_COLOR, 0.45f + 0.15f * tsr_sin(4 * time)));
    props_place(PROP_RING, foot, AHEAD, cube(BEACON_REACH * one->charge), FLAME_COLOR);
}

static void add_lantern(const world *game)
{
    tsr_vec3 place = advance(game->player.position, UP, 0.06f * tsr_sin(3 * game->time));
    tsr_vec3 aim = game->aim;
    props_place(PROP_HULL, place, aim, (tsr_vec3){0.42f, 0.22f, 0.7f}, 0xffe8eef4);
    props_place(PROP_HOOP, advance(place, aim, -0.1f), aim, cube(0.58f), BRASS_COLOR);
    add_orb(advance(place, UP, 0.24f), 0.17f, 0xffffffff, BOLT_COLOR);
    if (game->shield > 0)
        props_place(PROP_GLOW, place, AHEAD, cube(4), faded(0xff3020, fminf(game->shield, 1)));

    add_lamp(advance(place, UP, 1.2f), 0xffb0e0ff, 1.2f, 4.5f);
    tsr_lamp *beam = add_lamp(advance(place, UP, 1.2f), 0xffe0f0ff, 7, 14);
    beam->direction = tsr_vec3_normalize(advance(aim, UP, -0.25f));
    beam->inner_angle = tsr_radians(14);
    beam->outer_angle = tsr_radians(30);
}

static void add_world(const world *game)
{
    for (int i = 0; i < BEACON_COUNT; i++)
        add_beacon(&game->beacons[i], game->time);
    if (game->outcome != LOST)
        add_lantern(game);
    for (const mover *wisp = game->wisps; wisp < game->wisps + game->wisp_count; wisp++) {
        add_orb(wisp->position, 0.3f * fminf(wisp->age, 1), 0xff20082c, WISP_COLOR);
        add_lamp(wisp->position, WISP_COLOR, 2.2f * fminf(wisp->age, 1), 3.5f);
    }
    for (const mover *bolt = game->bolts; bolt < game->bolts + game->bolt_count; bolt++) {
        add_orb(bolt->position, 0.12f, 0xffffffff, BOLT_COLOR);
        add_lamp(bolt->position, BOLT_COLOR, 2.5f, 3.5f);
    }
    for (uint32_t i = 0; i < game->scorches_made && i < MOST_SCORCHES; i++)
        props_place(PROP_SCORCH, game->scorches[i], AHEAD, cube(1.3f), 0xd0080410);
    for (const spark *one = game->sparks.all; one < game->sparks.all + game->sparks.count; one++) {
        float left = 1 - one->age / one->life;
        props_place(PROP_GLOW, one->position, AHEAD, cube(one->size * (0.4f + 0.6f * left)),
                    faded(one->color, left));
    }
}

static tsr_lighting moonlight(tsr_vec3 eye)
{
    static const tsr_fog mist = {{0.11f, 0.16f, 0.26f}, .clear = 14, .opaque = 70};
    return (tsr_lighting){
        .eye = eye,
        .sun = tsr_vec3_normalize((tsr_vec3){-0.6f, 0.25f, -0.8f}),
        .sunlight = {0.14f, 0.19f, 0.3f},
        .zenith = {0.004f, 0.008f, 0.028f},
        .horizon = {0.03f, 0.05f, 0.1f},
        .ground = {0.02f, 0.025f, 0.04f},
        .exposure = 1,
        .fog = &mist,
    };
}

tsr_pass scene_view(const tsr_app_frame *frame, viewpoint camera)
{
    tsr_mat4 lens = tsr_mat4_perspective(tsr_radians(55), frame->aspect, 1, 160);
    tsr_mat4 view = tsr_mat4_look_at(camera.eye, camera.target, UP);
    return (tsr_pass){.color = frame->target, .view_projection = tsr_mat4_multiply(lens, view)};
}

void scene_draw(const tsr_app_frame *frame, const world *game, viewpoint camera)
{
    static float depths[SHADOW_SIZE * SHADOW_SIZE];
    tsr_draw draws[PROP_COUNT + 1] = {[PROP_COUNT] = tsr_sky_draw()};
    props_clear();
    lamp_count = 0;
    add_scenery();
    add_world(game);
    props_list(draws);

    tsr_lighting lighting = moonlight(camera.eye);
    tsr_pass passes[2] = {[1] = scene_view(frame, camera)};
    passes[1].draws = draws;
    passes[1].draw_count = PROP_COUNT + 1;
    passes[1].shading = tsr_shading_pbr;
    passes[1].uniforms = &lighting;

    tsr_lamp_bins bins;
    size_t size = tsr_lamp_bins_size(&passes[1], lamp_count);
    void *memory = malloc(size);
    if (tsr_bin_lamps(&bins, memory, size, &passes[1], lamps, lamp_count) == TSR_OK)
        lighting.lamps = &bins;

    tsr_shadow_map shadows = {.depth = {depths, SHADOW_SIZE, SHADOW_SIZE}};
    if (frame->slow) {
        tsr_app_render(&passes[1], 1);
    } else {
        tsr_shadow_fit(&shadows, lighting.sun, (tsr_bounds){{-26, 0, -26}, {26, 4, 26}}, 0);
        lighting.shadows = &shadows;
        passes[0] = tsr_shadow_pass(&shadows, draws, PROP_CASTERS);
        tsr_app_render(passes, 2);
    }
    free(memory);
}
