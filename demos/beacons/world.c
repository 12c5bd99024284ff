#include "world.h"

#include <math.h>

#define STEP (1.0f / STEPS_PER_SECOND)
#define ORIGIN ((tsr_vec3){0, 0, 0})

#define PLAYER_SPEED 7.5f
#define RELOAD_SECONDS 0.17f
#define SHIELD_SECONDS 1.5f
#define BOLT_SPEED 20.0f
#define BOLT_SECONDS 0.8f
#define TOUCH 0.8f
#define PILLAR_ROOM 1.25f
#define CHARGE_SECONDS 5.0f

#define WISP_POINTS 25
#define BEACON_POINTS 500
#define HEART_POINTS 400
#define PAR_SECONDS 120 /* Each second under it is worth ten points. */

void world_start(world *game, uint32_t seed)
{
    *game = (world){
        .hearts = FULL_HEARTS,
        .player.position.y = HOVER_HEIGHT,
        .aim.z = -1,
        .random = seed | 1,
        .sparks.random = 1,
    };
    for (int i = 0; i < BEACON_COUNT; i++)
        game->beacons[i].position = on_circle(0.5f + (float)i / BEACON_COUNT, 11, 0);
}

int world_beacons_lit(const world *game)
{
    int lit = 0;
    for (int i = 0; i < BEACON_COUNT; i++)
        lit += game->beacons[i].charge >= 1;
    return lit;
}

static void burst(world *game, tsr_vec3 place, uint32_t color, int count, float speed)
{
    spark pattern = {place, {0, 2, 0}, .lift = -9, .size = 0.3f, .life = 1.1f, .color = color};
    sparks_emit(&game->sparks, pattern, count, speed);
}

static void trail(world *game, tsr_vec3 place, uint32_t color, float size, float life)
{
    spark pattern = {place, .lift = 2, .size = size, .life = life, .color = color};
    sparks_emit(&game->sparks, pattern, 1, 0.7f);
}

static void destroy_wisp(world *game, uint32_t index)
{
    tsr_vec3 place = game->wisps[index].position;
    burst(game, place, WISP_COLOR, 45, 7);
    game->scorches[game->scorches_made++ % MOST_SCORCHES] = (tsr_vec3){place.x, 0, place.z};
    game->wisps[index] = game->wisps[--game->wisp_count];
}

static void end(world *game, outcome how)
{
    game->outcome = how;
    game->end_time = game->time;
    if (how == LOST) {
        burst(game, game->player.position, BOLT_COLOR, 250, 10);
        return;
    }
    game->score += HEART_POINTS * game->hearts + 10 * (int)fmaxf(PAR_SECONDS - game->time, 0);
    while (game->wisp_count)
        destroy_wisp(game, 0);
}

/* Eases toward a velocity, and slides round the beacons' pillars. */
static void steer(const world *game, mover *body, tsr_vec3 wanted, float agility)
{
    body->velocity = advance(body->velocity, tsr_vec3_sub(wanted, body->velocity), agility * STEP);
    body->position = advance(body->position, body->velocity, STEP);
    body->age += STEP;
    for (int i = 0; i < BEACON_COUNT; i++) {
        tsr_vec3 away = level_offset(game->beacons[i].position, body->position);
        float overlap = fmaxf(PILLAR_ROOM - tsr_vec3_length(away), 0);
        body->position = advance(body->position, tsr_vec3_normalize(away), overlap);
    }
}

static void move_player(world *game, command wish)
{
    mover *player = &game->player;
    steer(game, player, tsr_vec3_scale(wish.move, PLAYER_SPEED), 7);
    tsr_vec3 inward = level_offset(player->position, ORIGIN);
    float beyond = fmaxf(tsr_vec3_length(inward) - (FIELD_RADIUS - 1), 0);
    player->position = advance(player->position, tsr_vec3_normalize(inward), beyond);
    if (tsr_vec3_length(wish.aim) > 0)
        game->aim = tsr_vec3_normalize(wish.aim);
    trail(game, advance(player->position, game->aim, -0.6f), BOLT_COLOR, 0.35f, 0.4f);

    game->shield -= STEP;
    game->reload -= STEP;
    if (wish.fire && game->reload <= 0 && game->bolt_count < MOST_BOLTS) {
        game->reload = RELOAD_SECONDS;
        game->bolts[game->bolt_count++] = (mover){
            .position = advance(player->position, game->aim, TOUCH),
            .velocity = tsr_vec3_scale(game->aim, BOLT_SPEED),
        };
    }
}

static void move_bolts(world *game)
{
    for (uint32_t i = game->bolt_count; i-- > 0;) {
        mover *bolt = &game->bolts[i];
        bolt->position = advance(bolt->position, bolt->velocity, STEP);
        bolt->age += STEP;
        trail(game, bolt->position, BOLT_COLOR, 0.4f, 0.15f);

        uint32_t hit = 0;
        while (hit < game->wisp_count &&
               level_distance(bolt->position, game->wisps[hit].position) > TOUCH)
            hit++;
        if (hit < game->wisp_count) {
            destroy_wisp(game, hit);
            game->score += game->outcome == PLAYING ? WISP_POINTS : 0;
            bolt->age = BOLT_SECONDS;
        }
        if (bolt->age >= BOLT_SECONDS)
            *bolt = game->bolts[--game->bolt_count];
    }
}

static void hurt_player(world *game)
{
    if (game->shield > 0)
        return;
    game->shield = SHIELD_SECONDS;
    if (--game->hearts == 0)
        end(game, LOST);
}

/* Each beacon that burns brings more of them, and faster ones. */
static void move_wisps(world *game)
{
    float anger = (float)world_beacons_lit(game);
    game->wisps_due += game->outcome == PLAYING ? (1.1f + 0.5f * anger) * STEP : 0;
    if (game->wisps_due >= 1 && game->wisp_count < MOST_WISPS) {
        tsr_vec3 place = on_circle(chance(&game->random), FIELD_RADIUS + 8, HOVER_HEIGHT);
        game->wisps[game->wisp_count++] = (mover){.position = place};
        game->wisps_due = 0;
    }

    for (uint32_t i = game->wisp_count; i-- > 0;) {
        mover *wisp = &game->wisps[i];
        tsr_vec3 toward = tsr_vec3_normalize(level_offset(wisp->position, game->player.position));
        tsr_vec3 weaving = advance(toward, tsr_vec3_cross(toward, UP), tsr_sin(2.3f * wisp->age));
        steer(game, wisp, tsr_vec3_scale(weaving, 2.8f + 0.35f * anger), 2);
        if (chance(&game->sparks.random) > 0.3f)
            trail(game, wisp->position, WISP_COLOR, 0.45f, 0.7f);
        if (game->outcome == PLAYING &&
            level_distance(wisp->position, game->player.position) < TOUCH) {
            destroy_wisp(game, i);
            hurt_player(game);
        }
    }
}

static void tend_beacon(world *game, beacon *one)
{
    tsr_vec3 top = advance(one->position, UP, BEACON_HEIGHT);
    if (chance(&game->sparks.random) < 2 * one->charge - 1) {
        float size = one->charge >= 1 ? 1.2f : 0.35f;
        spark flame = {top, {0, 1, 0}, .lift = 5, .size = size, .life = 0.8f, .color = FLAME_COLOR};
        sparks_emit(&game->sparks, flame, 1, 0.8f);
    }
    if (one->charge >= 1 || game->outcome != PLAYING)
        return;

    bool near = level_distance(one->position, game->player.position) < BEACON_REACH;
    one->charge = fmaxf(one->charge + (near ? STEP : -STEP / 2) / CHARGE_SECONDS, 0);
    if (one->charge < 1)
        return;
    burst(game, top, FLAME_COLOR, 160, 9);
    game->score += BEACON_POINTS;
    if (world_beacons_lit(game) == BEACON_COUNT)
        end(game, WON);
}

void world_step(world *game, command wish)
{
    game->time += STEP;
    if (game->outcome != LOST)
        move_player(game, wish);
    move_bolts(game);
    move_wisps(game);
    for (int i = 0; i < BEACON_COUNT; i++)
        tend_beacon(game, &game->beacons[i]);
    sparks_step(&game->sparks, STEP);
}
