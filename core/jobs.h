/*
 * The one job queue, shared by the boot CPU and the workers. Nothing here can lose work: a job is
 * either queued, or run on the spot, or refused with a result that the compiler makes you read.
 */
#ifndef CORE_JOBS_H
#define CORE_JOBS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define JOB_QUEUE_CAPACITY 1024

typedef void job_function(void *argument, uint32_t cpu);

/* Jobs that one CPU will wait for. Start it zeroed. It and their arguments outlive the wait. */
typedef struct job_group {
    _Atomic uint64_t state;       /* Unfinished jobs, and above them the halted waiter's CPU + 1. */
    struct job *_Atomic earliest; /* The queued ones, oldest first. */
    struct job *latest;
} job_group;

/* Starts up to `limit` CPUs, the caller among them, and returns how many run. Called once. */
uint32_t jobs_start(uint32_t limit);

/* Queues a job, or runs it now if the queue is full. Jobs may submit and wait too. */
void job_submit(job_group *group, job_function *function, void *argument);

/* Queues a job, or returns false if the queue is full. */
#pragma GCC diagnostic error "-Wunused-result"
__attribute__((warn_unused_result)) bool job_try_submit(job_group *group, job_function *function,
                                                        void *argument);

/* Returns when the group's jobs are done and their writes visible. Runs them, and no others. */
void job_wait(job_group *group);

/*
 * Calls task(argument, i) once for each i below `count`, on any CPUs, and waits. With a count of 1
 * it is one job on the caller's CPU.
 */
void job_parallel_for(void (*task)(void *argument, uint32_t index), void *argument, uint32_t count);

/* Only CPUs numbered below `limit` take jobs from now on. It is clamped to those that run. */
void jobs_set_cpu_limit(uint32_t limit);
uint32_t jobs_cpu_limit(void);
uint32_t jobs_cpu_count(void);

/* The jobs in the queue at this instant. */
uint32_t jobs_queued(void);

typedef struct job_totals {
    uint64_t jobs;
    uint64_t busy_nanoseconds; /* In jobs, less the time that those waited for others. */
} job_totals;

/* What a CPU has finished since the start. */
job_totals jobs_totals(uint32_t cpu);

#endif
