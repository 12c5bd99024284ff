#include "turns.h"

#include <stdlib.h>
#include <time.h>

#include "core/memory.h"

#define MAX_TURNS 5

static clockid_t chosen_clock = CLOCK_MONOTONIC;

void turns_use_cpu_time(void)
{
    chosen_clock = CLOCK_PROCESS_CPUTIME_ID;
}

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(chosen_clock, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static int ascending(const void *a, const void *b)
{
    const uint64_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

static uint64_t time_turn(const rival *timed, uint32_t first, uint32_t count)
{
    /* An untimed frame compiles shaders, wakes threads and refills what the last rival evicted. */
    timed->draw(timed->context, first, 1);

    uint64_t start = now();
    timed->draw(timed->context, first, count);
    return (now() - start) / count;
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
