/*
 * A race in slow motion. Two neighbouring jobs of the unsafe rasterizer are run again over a few
 * pixels, a step at a time, as if on two CPUs. So it shows on any machine, even with one CPU.
 */
#ifndef DEMOS_RACE_REPLAY_H
#define DEMOS_RACE_REPLAY_H

#include "race_unsafe.h"

#define REPLAY_WIDTH 14
#define REPLAY_HEIGHT 9
#define REPLAY_PIXELS (REPLAY_WIDTH * REPLAY_HEIGHT) /* They fit one batch of fragments. */

typedef struct replay_job {
    uint32_t keys[REPLAY_PIXELS]; /* Its triangle's fragments. */
    bool passed[REPLAY_PIXELS];   /* The depth test, and not written yet. */
    enum {
        JOB_WAITING,
        JOB_TESTING,
        JOB_WRITING,
        JOB_DONE,
    } phase;
    int32_t pixel; /* That it dealt with last. */
} replay_job;

typedef struct replay {
    int32_t x, y; /* Of the first pixel, in the picture. */
    replay_job jobs[2];
    uint32_t depth[REPLAY_PIXELS]; /* The buffer that they share. */
    bool raced[REPLAY_PIXELS];     /* A farther fragment was written over a nearer. */
    uint32_t raced_count, steps;
} replay;

/* Takes the pair that races most plainly among those from triangle `first` on, in the latest
 * picture. */
void replay_start(replay *race, uint32_t first, uint32_t triangle_count);

/* Each job tests or writes one pixel. If `locked`, the second waits for the first. False: it is
 * over. */
bool replay_step(replay *race, bool locked);

#endif
