/* Seeded random numbers and noise, the same on every machine. */
#ifndef DEMOS_COMMON_RANDOM_H
#define DEMOS_COMMON_RANDOM_H

#include <tessera/math.h>

#include <stdint.h>

/* Any value is a good seed: `random_source source = {7};` */
typedef struct random_source {
    uint32_t state;
} random_source;

/* Scrambles a number, so that neighbours give unrelated results. */
uint32_t random_hash(uint32_t value);

/*
 * Draw at most one number in any one expression or initialiser. C leaves their order open, and two
 * compilers would draw two different scenes.
 */
uint32_t random_bits(random_source *source);
uint32_t random_below(random_source *source, uint32_t limit);
float random_between(random_source *source, float low, float high);
tsr_vec3 random_direction(random_source *source); /* Of length 1. */

/* Smooth value noise from 0 to 1, with features one unit wide. It repeats every `period` units. */
float random_noise(float x, float y, uint32_t period, uint32_t seed);

#endif
