/* The game's state and rules. It goes in fixed steps, so the same commands give the same game. */
#ifndef BEACONS_WORLD_H
#define BEACONS_WORLD_H

#include "sparks.h"

#define STEPS_PER_SECOND 60
#define FIELD_RADIUS 17.0f
#define HOVER_HEIGHT 0.8f
#define BEACON_COUNT 5
#define BEACON_REACH 3.0f
#define BEACON_HEIGHT 2.6f
#define FULL_HEARTS 5

#define MOST_WISPS 64
#define MOST_BOLTS 32
#define MOST_SCORCHES 48

#define FLAME_COLOR 0xffff9030u
#define WISP_COLOR 0xffe040ffu
#define BOLT_COLOR 0xff50d8ffu

typedef struct command {
    tsr_vec3 move; /* Level, and at most of length 1. */
    tsr_vec3 aim;  /* Level. Zero keeps the last. */
    bool fire;
} command;

typedef struct mover {
    tsr_vec3 position, velocity;
    float age;
} mover;

typedef struct beacon {
    tsr_vec3 position; /* Of its foot. */
    float charge;      /* It is lit at 1. */
} beacon;

typedef enum outcome {
    PLAYING,
    WON,
    LOST,
} outcome;

typedef struct world {
    outcome outcome;
    float time, end_time;
    int score, hearts;

    mover player;
    tsr_vec3 aim;
    float reload, shield; /* Seconds until it can fire, and until it can be hurt. */

    beacon beacons[BEACON_COUNT];
    mover wisps[MOST_WISPS], bolts[MOST_BOLTS];
    uint32_t wisp_count, bolt_count;
    float wisps_due;

    tsr_vec3 scorches[MOST_SCORCHES]; /* A ring, in which the newest replaces the oldest. */
    uint32_t scorches_made;
    sparks sparks;
    uint32_t random;
} world;

void world_start(world *game, uint32_t seed);
void world_step(world *game, command wish);
int world_beacons_lit(const world *game);

#endif
