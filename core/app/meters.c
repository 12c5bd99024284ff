#include "core/app/meters.h"

#include "core/base.h"
#include "core/jobs.h"

#define PERIOD (SECOND / 2)

static meters shown;
static uint64_t frame_start, busy_at_start[PLATFORM_MAX_CPUS];

static struct {
    uint64_t start; /* 0: there was no frame just before it. */
    uint32_t frames;
    uint64_t draw_time;
    uint64_t busy[PLATFORM_MAX_CPUS];
} period;

void meters_start_frame(void)
{
    for (uint32_t cpu = 0; cpu < jobs_cpu_count(); cpu++)
        busy_at_start[cpu] = jobs_totals(cpu).busy_nanoseconds;
    frame_start = platform_nanoseconds();
}

const meters *meters_end_frame(bool paused)
{
    uint64_t now = platform_nanoseconds();
    period.frames++;
    period.draw_time += MAX(now - frame_start, 1);
    for (uint32_t cpu = 0; cpu < jobs_cpu_count(); cpu++)
        period.busy[cpu] += jobs_totals(cpu).busy_nanoseconds - busy_at_start[cpu];

    bool steady = period.start && !paused;
    bool complete = !steady || now - period.start >= PERIOD;

    /* Until there has been a whole period, show the part that there is. */
    if (complete || shown.frames_per_second == 0) {
        shown.frame_time = period.draw_time / period.frames;
        for (uint32_t cpu = 0; cpu < jobs_cpu_count(); cpu++)
            shown.load[cpu] = (uint8_t)MIN(100 * period.busy[cpu] / period.draw_time, 100);
    }
    if (complete) {
        shown.frames_per_second = steady ? (float)period.frames * SECOND / (now - period.start) : 0;
        period = (typeof(period)){.start = paused ? 0 : now};
    }
    return &shown;
}
