/* Trading render scale, and nothing else, for 60 frames a second. */
#ifndef CORE_APP_SHARPNESS_H
#define CORE_APP_SHARPNESS_H

#include <stdbool.h>
#include <stdint.h>

#define SHARPNESS_STEPS 7
#define SHARPNESS_SAMPLES 7

/* Starts as all zero, which is full scale. */
typedef struct sharpness {
    uint32_t step;
    uint64_t samples[SHARPNESS_SAMPLES]; /* The latest frames' times at this step, sorted. */
    uint32_t sample_count;
    uint64_t times[SHARPNESS_STEPS]; /* What each step took on the way down. 0: not tried. */

    /* After a descent that did not reach the goal, it waits before the next, longer each time. */
    uint64_t rest;
    uint32_t failures;
} sharpness;

/* Takes the whole time of a frame, on a screen of this many rows. */
void sharpness_to_frame(sharpness *state, uint64_t nanoseconds, uint32_t rows);

/* In percent. */
uint32_t sharpness_scale(const sharpness *state);

/* Whether it has found that no scale reaches the goal. */
bool sharpness_gave_up(const sharpness *state);

#endif
