/* The reports that every demo sends. */
#ifndef DEMOS_RESULTS_H
#define DEMOS_RESULTS_H

#include "demos/common/demo.h"
#include "demos/common/timing.h"

/* What a run with frames=N adds up. Starts as all zero. */
typedef struct results {
    timing frame_times;
    uint64_t bin_overflows;
    uint64_t load_time, hud_time, present_time, hash_time;
    uint64_t spanned_time; /* Of the frames whose spans have been reported. */
    uint32_t hash;
} results;

void results_report_boot(const demo_state *state);
void results_report_quality(const demo_state *state);

/* The latest frame and each piece of its work, on a clock that runs only while frames are drawn. */
void results_report_spans(const demo_state *state, results *totals);

void results_report(const demo_state *state, results *totals);

#endif
