#include "core/jobs.h"

#include "core/sleepers.h"

#define UNFINISHED_MASK UINT64_C(0xffffffff)
#define WAITER_SHIFT 32

/*
 * Idle CPUs spin before they halt, so that the next stage of a frame starts without a wake-up.
 * They share one allowance, because many virtual CPUs may be sharing a few real cores.
 */
#define SPIN_ALLOWANCE_NANOSECONDS 1000000

/* A queued job is on two lists, both oldest first: the whole queue's and its group's. */
typedef struct job {
    job_function *function;
    void *argument;
    job_group *group;
    struct job *previous, *next;
    struct job *next_in_group; /* Also links the free slots. */
} job;

static struct {
    lock mutex; /* Guards all of this, and the groups' lists. */
    job ring;   /* Stands before the oldest job and after the newest. */
    job *free;
    job slots[JOB_QUEUE_CAPACITY];
    _Alignas(CACHE_LINE) _Atomic uint32_t length; /* Polled without the lock. */
} queue;

/* Each is written by its own CPU alone. */
static struct cpu_account {
    _Alignas(CACHE_LINE) _Atomic uint64_t jobs;
    _Atomic uint64_t busy_nanoseconds;
    uint64_t waited_nanoseconds; /* In job_wait, which is not being busy even inside a job. */
    uint32_t nesting;
} accounts[PLATFORM_MAX_CPUS];

static sleepers idle_workers;
static uint32_t cpu_count;
static _Atomic uint32_t cpu_limit;

/* ---- The queue ---- */

static void wake_waiter(uint64_t group_state)
{
    uint32_t waiter = (uint32_t)(group_state >> WAITER_SHIFT);
    if (waiter)
        platform_wake(waiter - 1);
}

bool job_try_submit(job_group *group, job_function *function, void *argument)
{
    lock_acquire(&queue.mutex);
    job *slot = queue.free;
    if (!slot) {
        lock_release(&queue.mutex);
        return false;
    }
    queue.free = slot->next_in_group;
    *slot = (job){function, argument, group, .previous = queue.ring.previous, .next = &queue.ring};
    slot->previous->next = queue.ring.previous = slot;
    if (group->latest)
        group->latest->next_in_group = slot;
    else
        group->earliest = slot;
    group->latest = slot;
    uint64_t state = atomic_fetch_add(&group->state, 1);
    queue.length++;
    lock_release(&queue.mutex);

    wake_waiter(state);
    sleepers_wake_one(&idle_workers, cpu_limit);
    return true;
}

/* Removes the group's oldest job or, with no group, the oldest of all. */
static bool take(job_group *group, job *taken)
{
    lock_acquire(&queue.mutex);
    job *slot = group ? group->earliest : queue.ring.next;

    /* Reading the limit under the lock makes it hold for every job submitted after it was set. */
    bool found = group ? slot != NULL : slot != &queue.ring && platform_current_cpu() < cpu_limit;
    if (found) {
        *taken = *slot;
        slot->group->earliest = slot->next_in_group;
        if (!slot->next_in_group)
            slot->group->latest = NULL;
        slot->previous->next = slot->next;
        slot->next->previous = slot->previous;
        slot->next_in_group = queue.free;
        queue.free = slot;
        queue.length--;
    }
    lock_release(&queue.mutex);
    return found;
}

/* ---- Running and waiting ---- */

/* A clock that stands still while its CPU waits. */
static uint64_t working_time(const struct cpu_account *account)
{
    return platform_nanoseconds() - account->waited_nanoseconds;
}

static void run(job_function *function, void *argument)
{
    uint32_t cpu = platform_current_cpu();
    struct cpu_account *account = &accounts[cpu];
    uint64_t start = working_time(account);

    account->nesting++;
    function(argument, cpu);
    if (--account->nesting == 0)
        account->busy_nanoseconds += working_time(account) - start;
    account->jobs++;
}

static void run_taken(const job *taken)
{
    run(taken->function, taken->argument);

    /* This publishes the job's writes. The group may vanish at once, so it is the last access. */
    uint64_t state = atomic_fetch_sub(&taken->group->state, 1);
    if ((state & UNFINISHED_MASK) == 1)
        wake_waiter(state);
}

static bool spin_until(bool (*ready)(void *argument), void *argument)
{
    uint64_t deadline = platform_nanoseconds() + SPIN_ALLOWANCE_NANOSECONDS / cpu_limit;
    while (!ready(argument)) {
        if (platform_nanoseconds() > deadline)
            return false;
        __builtin_ia32_pause();
    }
    return true;
}

static bool waiter_can_go_on(void *argument)
{
    job_group *group = argument;
    return group->earliest || !(group->state & UNFINISHED_MASK);
}

static void idle_for(job_group *group)
{
    uint32_t cpu = platform_current_cpu();
    uint64_t start = platform_nanoseconds();
    if (!spin_until(waiter_can_go_on, group)) {
        /* Submitting and finishing change this same word, so they cannot miss the waiter. */
        group->state |= (uint64_t)(cpu + 1) << WAITER_SHIFT;
        if (!waiter_can_go_on(group))
            platform_halt();
        group->state &= UNFINISHED_MASK;
    }
    accounts[cpu].waited_nanoseconds += platform_nanoseconds() - start;
}

void job_wait(job_group *group)
{
    while (group->state & UNFINISHED_MASK) {
        job taken;
        if (group->earliest && take(group, &taken))
            run_taken(&taken);
        else
            idle_for(group);
    }
}

void job_submit(job_group *group, job_function *function, void *argument)
{
    if (!job_try_submit(group, function, argument))
        run(function, argument);
}

static bool worker_has_work(void *cpu)
{
    return *(uint32_t *)cpu < cpu_limit && queue.length;
}

static void work_forever(uint32_t cpu)
{
    for (;;) {
        job taken;
        if (cpu >= cpu_limit || !spin_until(worker_has_work, &cpu)) {
            sleepers_wait(&idle_workers, worker_has_work, &cpu);
        } else if (take(NULL, &taken)) {
            /* The wake-up meant for the next job may have been spent on this CPU. Pass it on. */
            if (queue.length)
                sleepers_wake_one(&idle_workers, cpu_limit);
            run_taken(&taken);
        }
    }
}

/* ---- Parallel for ---- */

typedef struct loop {
    void (*task)(void *argument, uint32_t index);
    void *argument;
    uint32_t count;
    _Atomic uint64_t next; /* Every job overshoots once, so it is wider than the count. */
} loop;

static void claim_indices(void *argument, uint32_t cpu)
{
    (void)cpu;
    loop *shared = argument;
    for (uint64_t index = shared->next++; index < shared->count; index = shared->next++)
        shared->task(shared->argument, (uint32_t)index);
}

void job_parallel_for(void (*task)(void *argument, uint32_t index), void *argument, uint32_t count)
{
    loop shared = {task, argument, count, 0};
    job_group helpers = {0};

    /* A helper that finds no room costs only time: the caller claims whatever is left. */
    for (uint32_t cpus = 1; cpus < cpu_limit && cpus < count; cpus++)
        if (!job_try_submit(&helpers, claim_indices, &shared))
            break;
    run(claim_indices, &shared);
    job_wait(&helpers);
}

/* ---- CPUs ---- */

uint32_t jobs_start(uint32_t limit)
{
    queue.ring.previous = queue.ring.next = &queue.ring;
    for (uint32_t i = 0; i < JOB_QUEUE_CAPACITY; i++) {
        queue.slots[i].next_in_group = queue.free;
        queue.free = &queue.slots[i];
    }
    cpu_limit = 1;
    cpu_count =
        platform_start_cpus(limit < PLATFORM_MAX_CPUS ? limit : PLATFORM_MAX_CPUS, work_forever);
    jobs_set_cpu_limit(cpu_count);
    return cpu_count;
}

void jobs_set_cpu_limit(uint32_t limit)
{
    limit = limit < 1 ? 1 : limit > cpu_count ? cpu_count : limit;
    cpu_limit = limit;
    if (queue.length)
        sleepers_wake_one(&idle_workers, limit);
}

uint32_t jobs_cpu_limit(void)
{
    return cpu_limit;
}

uint32_t jobs_cpu_count(void)
{
    return cpu_count;
}

uint32_t jobs_queued(void)
{
    return queue.length;
}

job_totals jobs_totals(uint32_t cpu)
{
    return (job_totals){accounts[cpu].jobs, accounts[cpu].busy_nanoseconds};
}
