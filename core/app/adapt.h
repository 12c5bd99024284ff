/*
 * Trading quality for speed. A real machine first gives up render scale, toward 60 frames a second.
 * Only to reach ten does it give up more, level by level, and under emulation ten is the only goal.
 */
#ifndef CORE_APP_ADAPT_H
#define CORE_APP_ADAPT_H

#include "core/app/sharpness.h"

/* What a machine gives up for the sake of its frame rate. With frames=N it is nothing. */
typedef struct app_quality {
    uint32_t level; /* 0 is full quality, and each step up is cheaper. */
    uint32_t scale; /* Of the picture, in percent of the screen. */
    bool effects;   /* False: leave out shadows, costly shaders and the like. */
    float distance; /* Up to 1: the share of the draw distance, or of the detail, to keep. */
    bool narrow;    /* simd=auto means SSE2, which has proved faster. */
} app_quality;

/* Emulators run wide vectors slower than narrow ones, so a slow machine tries both, once. */
typedef struct vector_trial {
    bool done, narrow;
    uint64_t wide_time; /* The fastest frame before it began. */
} vector_trial;

typedef struct ladder {
    uint32_t level;
    uint32_t frames;  /* Drawn at this level. */
    uint64_t average; /* Of their times, favouring the latest. */
    uint64_t fastest;
    uint64_t spare_time; /* For how long there has been room for a better level. */
    uint32_t setbacks;   /* Times that a better level proved too slow. */
    bool on_trial;       /* This level was reached from below. */
    vector_trial vectors;
} ladder;

/* Starts as all zero, which is full quality. */
typedef struct adapter {
    sharpness sharpness;
    ladder ladder;
} adapter;

/* Takes the whole time of a frame, from its start to the end of the copy to the screen. */
void adapt_to_frame(adapter *state, uint64_t nanoseconds, uint32_t rows, bool emulated);

/* For another scene: back to full quality, remembering only which vectors are faster. */
void adapt_restart(adapter *state);

app_quality adapt_quality(const adapter *state);

#endif
