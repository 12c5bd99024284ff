/* Small sums that every part of the game needs. */
#ifndef BEACONS_VECTORS_H
#define BEACONS_VECTORS_H

#include <tessera/tessera.h>

#define UP ((tsr_vec3){0, 1, 0})

/* From -1 to 1: Marsaglia's xorshift, whose state is never 0. */
static inline float chance(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (float)(*state >> 8) * 0x1p-23f - 1;
}

static inline tsr_vec3 advance(tsr_vec3 start, tsr_vec3 direction, float amount)
{
    return tsr_vec3_add(start, tsr_vec3_scale(direction, amount));
}

static inline tsr_vec3 level_offset(tsr_vec3 from, tsr_vec3 to)
{
    return (tsr_vec3){to.x - from.x, 0, to.z - from.z};
}

static inline float level_distance(tsr_vec3 from, tsr_vec3 to)
{
    return tsr_vec3_length(level_offset(from, to));
}

static inline tsr_vec3 on_circle(float turns, float radius, float height)
{
    float angle = 2 * TSR_PI * turns;
    return (tsr_vec3){radius * tsr_sin(angle), height, radius * tsr_cos(angle)};
}

#endif
