/* The `boot` and `result` reports. */
#ifndef DEMOS_RESULTS_H
#define DEMOS_RESULTS_H

#include "demos/common/demo.h"
#include "demos/common/timing.h"

/* What a run with frames=N adds up. Starts as all zero. */
typedef struct results {
    timing frame_times;
    uint64_t bin_overflows;
    uint64_t load_time, hud_time, present_time, hash_time;
    uint32_t hash;
} results;

void results_report_boot(const demo_state *state);
void results_report(const demo_state *state, results *totals);

#endif
