#include "core/app/timing.h"

void timing_add(timing *times, uint64_t nanoseconds)
{
    if (times->offered++ % (UINT64_C(1) << times->halvings))
        return;
    if (times->count == TIMING_SAMPLES) {
        times->count /= 2;
        times->halvings++;
        for (uint32_t i = 0; i < times->count; i++)
            times->samples[i] = times->samples[2 * i];
    }
    times->samples[times->count++] = nanoseconds;
}

void timing_sort(uint64_t *samples, uint32_t count)
{
    for (uint32_t sorted = 1; sorted < count; sorted++) {
        uint64_t next = samples[sorted];
        uint32_t place = sorted;
        for (; place > 0 && samples[place - 1] > next; place--)
            samples[place] = samples[place - 1];
        samples[place] = next;
    }
}

uint64_t timing_percentile(timing *times, uint32_t percent)
{
    timing_sort(times->samples, times->count);
    uint32_t rank = (times->count * percent + 99) / 100;
    return rank ? times->samples[rank - 1] : 0;
}
