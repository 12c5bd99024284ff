/* The selftest demo's checks of the job queue. Each starts with every CPU taking jobs. */
#ifndef DEMOS_SELFTEST_QUEUE_H
#define DEMOS_SELFTEST_QUEUE_H

#include "demos/common/demo.h"

typedef enum verdict {
    VERDICT_WAITING,
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_SKIP, /* This machine cannot run it. */
} verdict;

/* Each adds a few words to `detail` on what it saw. */
verdict check_queue_capacity(text *detail);
verdict check_full_queue(text *detail);
verdict check_nested_jobs(text *detail);
verdict check_every_cpu(text *detail);
verdict check_wake_ups(text *detail);

/* Leaves the queue full of jobs that do nothing, and only the boot CPU taking any. */
uint32_t jam_queue(job_group *group);

#endif
