/* The numbers of tsr_stats by name, for reports and the HUD. */
#ifndef CORE_APP_STATISTICS_H
#define CORE_APP_STATISTICS_H

#include <tessera/render.h>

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

/* Adds up the calls of one frame. */
void statistics_add(tsr_stats *total, const tsr_stats *part);

#endif
