/* Repeating a measurement until it holds still. */
#ifndef DEMOS_STEADINESS_H
#define DEMOS_STEADINESS_H

#include <stdbool.h>
#include <stdint.h>

#define STEADINESS_RUN 10 /* Samples in a row... */
#define STEADY_SPREAD 2.0 /* ...that lie within this many percent either way. */

/* Starts as all zero. */
typedef struct steadiness {
    uint64_t latest[STEADINESS_RUN];
    uint32_t count;

    /* Of the steadiest run so far, or of all the samples while they are fewer than a run. */
    uint64_t median;
    double spread; /* Half of their range, in percent of the median. */
} steadiness;

/* Returns whether it is steady now. */
bool steadiness_add(steadiness *series, uint64_t sample);

#endif
