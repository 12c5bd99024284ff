#include "demos/common/steadiness.h"

#include "core/app/timing.h"
#include "core/base.h"

bool steadiness_add(steadiness *series, uint64_t sample)
{
    series->latest[series->count++ % STEADINESS_RUN] = MAX(sample, 1);
    uint32_t count = MIN(series->count, STEADINESS_RUN);
    uint64_t sorted[STEADINESS_RUN];
    __builtin_memcpy(sorted, series->latest, sizeof sorted);
    timing_sort(sorted, count);

    uint64_t median = sorted[(count - 1) / 2];
    double spread = 50.0 * (double)(sorted[count - 1] - sorted[0]) / (double)median;
    if (series->count <= STEADINESS_RUN || spread < series->spread) {
        series->median = median;
        series->spread = spread;
    }
    return count == STEADINESS_RUN && series->spread <= STEADY_SPREAD;
}
