/* The smallest tsr_run_tasks. Idle CPUs spin; core/jobs.c shows how to halt them. */
#include <stdatomic.h>

#include "kernel.h"

static void (*current_task)(void *argument, uint32_t index);
static void *current_argument;
static atomic_uint unclaimed, unfinished;

/* A claim holds the loop open, so the task that is read after it is the claimed one's. */
static void run_one(void)
{
    uint32_t left = unclaimed;
    if (left > 0 && atomic_compare_exchange_weak(&unclaimed, &left, left - 1)) {
        current_task(current_argument, left - 1);
        unfinished--; /* Publishes the task's writes. */
    } else {
        __builtin_ia32_pause();
    }
}

void parallel_for(void *context, void (*task)(void *argument, uint32_t index), void *argument,
                  uint32_t count)
{
    (void)context;
    current_task = task;
    current_argument = argument;
    unfinished = count;
    unclaimed = count; /* Publishes the three above. */
    while (unfinished > 0)
        run_one();
}

void work_forever(void)
{
    for (;;)
        run_one();
}
