/* The job queue's promises, checked on the machine itself. */
#include "demos/selftest_queue.h"

#define PATIENCE (20 * SECOND) /* For another CPU, which may be a virtual one among many. */
#define SUBMISSIONS (3 * JOB_QUEUE_CAPACITY)
#define NESTING 9
#define WAKE_UP_ROUNDS 60

static void do_nothing(void *argument, uint32_t cpu)
{
    (void)argument, (void)cpu;
}

static void count(void *counter, uint32_t cpu)
{
    (void)cpu;
    ++*(_Atomic uint32_t *)counter;
}

/* Waits without helping, so that only other CPUs can make it true. */
static bool reaches(const _Atomic uint32_t *counter, uint32_t goal, uint64_t deadline)
{
    while (*counter < goal && platform_nanoseconds() < deadline)
        __builtin_ia32_pause();
    return *counter >= goal;
}

uint32_t jam_queue(job_group *group)
{
    uint32_t accepted = 0;
    jobs_set_cpu_limit(1);
    while (accepted <= JOB_QUEUE_CAPACITY && job_try_submit(group, do_nothing, NULL))
        accepted++;
    return accepted;
}

verdict check_queue_capacity(text *detail)
{
    job_group group = {0};
    uint32_t first = jam_queue(&group);
    job_wait(&group);
    uint32_t second = jam_queue(&group);
    job_wait(&group);
    text_add(detail, "took %u, then %u", first, second);
    return first == JOB_QUEUE_CAPACITY && second == first ? VERDICT_PASS : VERDICT_FAIL;
}

verdict check_full_queue(text *detail)
{
    static _Atomic uint32_t runs[SUBMISSIONS];
    job_group others = {0}, group = {0};
    jam_queue(&others);
    for (uint32_t i = 0; i < SUBMISSIONS; i++) {
        if (i == SUBMISSIONS / 3)
            jobs_set_cpu_limit(jobs_cpu_count());
        runs[i] = 0;
        job_submit(&group, count, &runs[i]);
    }
    job_wait(&group);

    uint32_t once = 0;
    for (uint32_t i = 0; i < SUBMISSIONS; i++)
        once += runs[i] == 1;
    job_wait(&others);
    text_add(detail, "%u of %u ran once", once, SUBMISSIONS);
    return once == SUBMISSIONS ? VERDICT_PASS : VERDICT_FAIL;
}

typedef struct branch {
    uint32_t depth, leaves;
} branch;

static void grow(void *argument, uint32_t cpu)
{
    (void)cpu;
    branch *self = argument;
    self->leaves = 1;
    if (self->depth == 0)
        return;
    branch left = {self->depth - 1, 0}, right = left;
    job_group group = {0};
    job_submit(&group, grow, &left);
    job_submit(&group, grow, &right);
    job_wait(&group);
    self->leaves = left.leaves + right.leaves;
}

verdict check_nested_jobs(text *detail)
{
    branch root = {NESTING, 0};
    grow(&root, 0);
    text_add(detail, "%u of %u leaves", root.leaves, 1U << NESTING);
    return root.leaves == 1U << NESTING ? VERDICT_PASS : VERDICT_FAIL;
}

typedef struct meeting {
    _Atomic uint32_t arrived, met;
    uint64_t deadline;
} meeting;

static void attend(void *argument, uint32_t index)
{
    (void)index;
    meeting *all = argument;
    all->arrived++;
    all->met += reaches(&all->arrived, jobs_cpu_count(), all->deadline);
}

verdict check_every_cpu(text *detail)
{
    meeting all = {.deadline = platform_nanoseconds() + PATIENCE};
    job_parallel_for(attend, &all, jobs_cpu_count());
    text_add(detail, "%u of %u met", all.met, jobs_cpu_count());
    return all.met == jobs_cpu_count() ? VERDICT_PASS : VERDICT_FAIL;
}

verdict check_wake_ups(text *detail)
{
    if (jobs_cpu_count() == 1) {
        text_add(detail, "needs two CPUs");
        return VERDICT_SKIP;
    }
    _Atomic uint32_t answered = 0;
    uint32_t round = 0;
    for (bool woke = true; woke && round < WAKE_UP_ROUNDS; round += woke) {
        /* Longer and longer rests catch the others spinning, about to halt, and halted. */
        reaches(&answered, UINT32_MAX, platform_nanoseconds() + round * MILLISECOND / 50);
        job_group group = {0};
        job_submit(&group, count, &answered);
        woke = reaches(&answered, round + 1, platform_nanoseconds() + PATIENCE);
        job_wait(&group);
    }
    text_add(detail, "%u of %u answered", round, WAKE_UP_ROUNDS);
    return round == WAKE_UP_ROUNDS ? VERDICT_PASS : VERDICT_FAIL;
}
