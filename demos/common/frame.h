/* The renderer, and the trace of what it does. demo.h has the part that demos call. */
#ifndef DEMOS_FRAME_H
#define DEMOS_FRAME_H

#include "demos/common/demo.h"

/* The memory that frame_init takes for the state's limits. */
size_t frame_memory(const demo_state *state);
void frame_init(const demo_state *state);

/* Calls the demo's draw hook, and fills in the state's trace. */
void frame_draw(demo_state *state);

/* Whether an event put pixels in the picture. */
bool frame_event_is_area(const demo_trace *trace, const demo_event *event);

/* The instruction set that `simd` comes to on this machine. */
const char *frame_simd_name(const demo_state *state);

/* A number in tsr_stats. The table ends with one that has no name. */
typedef struct statistic {
    const char *name;  /* In reports. */
    const char *label; /* In the HUD. NULL: not shown. */
    size_t offset;
    enum {
        STATISTIC_COUNT,
        STATISTIC_BYTES,
        STATISTIC_TIME,
    } unit;
} statistic;

extern const statistic statistics[];

uint64_t statistic_value(const statistic *which, const tsr_stats *stats);

#endif
