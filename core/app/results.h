/* The reports that every program sends. */
#ifndef CORE_APP_RESULTS_H
#define CORE_APP_RESULTS_H

#include "core/app/timing.h"

/* What a run adds up. Starts as all zero. */
typedef struct results {
    timing frame_times;
    uint64_t bin_overflows;
    uint64_t load_time, hud_time, present_time, hash_time;
    uint64_t spanned_time; /* Of the frames whose spans have been reported. */
    uint32_t hash;
} results;

void results_report_boot(void);
void results_report_quality(void);

/* The latest frame and each piece of its work, on a clock that runs only while frames are drawn. */
void results_report_spans(results *totals);

void results_report(results *totals);

#endif
