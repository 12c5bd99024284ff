#include "turns.h"

#include <stdlib.h>

#include "core/memory.h"
#include "core/platform.h"

#define MAX_TURNS 5

static int ascending(const void *a, const void *b)
{
    const uint64_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

static uint64_t time_turn(const rival *rival, uint32_t first, uint32_t count)
{
    /* An untimed frame compiles shaders, wakes threads and refills what the last rival evicted. */
    rival->draw(rival->context, first, 1);

    uint64_t start = platform_nanoseconds();
    rival->draw(rival->context, first, count);
    return (platform_nanoseconds() - start) / count;
}

void take_turns(rival *rivals, uint32_t count, uint32_t frames)
{
    uint64_t turns = frames < MAX_TURNS ? frames : MAX_TURNS;
    uint64_t(*times)[MAX_TURNS] = memory_allocate(count * sizeof *times);

    for (uint32_t turn = 0; turn < turns; turn++) {
        uint32_t first = (uint32_t)((uint64_t)frames * turn / turns);
        uint32_t end = (uint32_t)((uint64_t)frames * (turn + 1) / turns);
        for (uint32_t i = 0; i < count; i++)
            times[i][turn] = time_turn(&rivals[i], first, end - first);
    }
    for (uint32_t i = 0; i < count; i++) {
        qsort(times[i], turns, sizeof(uint64_t), ascending);
        rivals[i].median = (times[i][(turns - 1) / 2] + times[i][turns / 2]) / 2;
        rivals[i].best = times[i][0];
    }
}
