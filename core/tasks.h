/* The renderer's callbacks, for a tsr_frame: all that joins it to the job queue and the clock. */
#ifndef CORE_TASKS_H
#define CORE_TASKS_H

#include <tessera/render.h>

#include "core/jobs.h"
#include "core/platform.h"

static inline void tasks_run(void *context, tsr_task *task, void *argument, uint32_t count)
{
    (void)context;
    job_parallel_for(task, argument, count);
}

static inline uint64_t tasks_clock(void *context)
{
    (void)context;
    return platform_nanoseconds();
}

#endif
