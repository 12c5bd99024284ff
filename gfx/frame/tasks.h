/* The two parallel steps of a pass, as functions for the caller's tsr_run_tasks. */
#ifndef GFX_FRAME_TASKS_H
#define GFX_FRAME_TASKS_H

#include "jobs.h"
#include "task.h"

/* What a pass's tasks share. They write only the pool and the counter. */
typedef struct pass_work {
    const pass_plan *plan;
    task_state *slots; /* One for each task. */
    uint32_t clusters_per_claim;
    uint32_t binned_per_claim; /* All of them, unless this is a sample. */
    job_list jobs;
    bin_pool pool;
    atomic_uint next TSR_ALIGNED; /* Relaxed: it hands out work, and publishes nothing. */
} pass_work;

/* One instruction set's tasks. Their argument is a pass_work. */
typedef struct pass_tasks {
    tsr_task *geometry, *tiles;
} pass_tasks;

extern const pass_tasks tsr_tasks_scalar, tsr_tasks_sse2, tsr_tasks_avx2, tsr_tasks_avx512;

#endif
