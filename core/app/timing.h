/* The times of a run's frames, and their percentiles. */
#ifndef CORE_APP_TIMING_H
#define CORE_APP_TIMING_H

#include <stdint.h>

#define TIMING_SAMPLES 4096

/* Starts as all zero. A run of more frames than fit is sampled at even intervals. */
typedef struct timing {
    uint64_t samples[TIMING_SAMPLES];
    uint32_t count;
    uint32_t halvings; /* One time in 2^halvings is kept. */
    uint64_t offered;
} timing;

void timing_add(timing *times, uint64_t nanoseconds);

void timing_sort(uint64_t *samples, uint32_t count);

/* By nearest rank, or 0 with no times. It sorts the samples, so ask only when all are in. */
uint64_t timing_percentile(timing *times, uint32_t percent);

#endif
