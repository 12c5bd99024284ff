/* The clock and the job queue, as <tessera/app.h> offers them. */
#include "core/app/state.h"
#include "core/jobs.h"

_Static_assert(sizeof(tsr_app_jobs) == sizeof(job_group), "one stands for the other");

double tsr_app_clock(void)
{
    return (double)(platform_nanoseconds() - app.started) / SECOND;
}

uint32_t tsr_app_cpus(void)
{
    return jobs_cpu_count();
}

void tsr_app_parallel_for(tsr_task *task, void *argument, uint32_t count)
{
    job_parallel_for(task, argument, count);
}

void tsr_app_submit(tsr_app_jobs *group, tsr_task *job, void *argument)
{
    job_submit((job_group *)group, job, argument);
}

void tsr_app_wait(tsr_app_jobs *group)
{
    job_wait((job_group *)group);
}
