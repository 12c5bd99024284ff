/* The queue that the kernel runs, on sixteen threads. */
#include <semaphore.h>
#include <time.h>

#include "core/base.h"
#include "core/jobs.h"
#include "core/platform.h"
#include "tests/arch/unit.h"

#define CPUS 16
#define PATIENCE_SECONDS 60

/* The linker sends the queue's calls here. A fast clock ends its spinning, so CPUs really halt. */
static _Atomic uint64_t clock_speed = 1, halts;

uint64_t __real_platform_nanoseconds(void);
void __real_platform_halt(void);

uint64_t __wrap_platform_nanoseconds(void)
{
    return __real_platform_nanoseconds() * clock_speed;
}

void __wrap_platform_halt(void)
{
    halts++;
    __real_platform_halt();
}

static sem_t arrived, released;

static bool await(sem_t *semaphore)
{
    struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    return sem_timedwait(semaphore, &deadline) == 0;
}

static void count(void *counter, uint32_t cpu)
{
    (void)cpu;
    ++*(_Atomic uint32_t *)counter;
}

static void note_cpu(void *place, uint32_t cpu)
{
    *(uint32_t *)place = cpu;
    sem_post(&arrived);
}

static void block(void *place, uint32_t cpu)
{
    note_cpu(place, cpu);
    await(&released);
}

static void release_and_wait(job_group *group, uint32_t blocked)
{
    while (blocked--)
        sem_post(&released);
    job_wait(group);
}

static void fill(job_group *group, _Atomic uint32_t *counter, uint32_t jobs)
{
    for (uint32_t i = 0; i < jobs; i++)
        assert_true(job_try_submit(group, count, counter));
}

TEST(it_takes_1024_jobs_refuses_the_next_and_is_reused)
{
    for (uint32_t round = 1; round <= 3; round++) {
        job_group group = {0};
        _Atomic uint32_t runs = 0;
        jobs_set_cpu_limit(1);
        fill(&group, &runs, 1024);
        assert_false(job_try_submit(&group, count, &runs));
        assert_int_equal(jobs_queued(), 1024);
        assert_int_equal(runs, 0);

        jobs_set_cpu_limit(round * round);
        job_wait(&group);
        assert_int_equal(runs, 1024);
        assert_int_equal(jobs_queued(), 0);
    }
}

TEST(a_refused_job_runs_on_the_spot)
{
    job_group others = {0}, group = {0};
    _Atomic uint32_t other_runs = 0, runs = 0;
    jobs_set_cpu_limit(1);
    fill(&others, &other_runs, JOB_QUEUE_CAPACITY);

    job_submit(&group, count, &runs);
    assert_int_equal(runs, 1);
    job_wait(&group);
    assert_int_equal(runs, 1);
    assert_int_equal(other_runs, 0);
    job_wait(&others);
}

TEST(a_waiter_runs_its_own_jobs_wherever_they_stand_and_no_others)
{
    job_group others = {0}, group = {0};
    _Atomic uint32_t other_runs = 0, runs = 0;
    jobs_set_cpu_limit(1);
    for (int i = 0; i < 100; i++) {
        fill(&others, &other_runs, 7);
        fill(&group, &runs, 3);
    }
    job_wait(&group);
    assert_int_equal(runs, 300);
    assert_int_equal(other_runs, 0);
    job_wait(&others);
    assert_int_equal(other_runs, 700);
}

TEST(a_long_job_delays_no_other_group)
{
    job_group slow = {0}, quick = {0};
    _Atomic uint32_t runs = 0;
    uint32_t cpu;
    jobs_set_cpu_limit(2);
    job_submit(&slow, block, &cpu);
    assert_true(await(&arrived));

    fill(&quick, &runs, 50);
    job_wait(&quick);
    assert_int_equal(runs, 50);
    assert_int_not_equal(slow.state, 0);
    release_and_wait(&slow, 1);
}

TEST(exactly_the_cpus_below_the_limit_take_jobs)
{
    for (uint32_t limit = 2; limit <= CPUS; limit += 7) {
        job_group group = {0};
        uint32_t cpus[CPUS], seen = 0;
        jobs_set_cpu_limit(limit);
        for (uint32_t i = 0; i < CPUS; i++)
            job_submit(&group, block, &cpus[i]);
        for (uint32_t i = 1; i < limit; i++)
            assert_true(await(&arrived));
        assert_int_equal(jobs_queued(), CPUS - (limit - 1));
        for (uint32_t i = 0; i < limit - 1; i++)
            seen |= 1U << cpus[i];
        assert_int_equal(seen, (1U << limit) - 2);

        /* Raising the limit must set the others to work on what is already queued. */
        jobs_set_cpu_limit(CPUS);
        for (uint32_t i = limit; i < CPUS; i++)
            assert_true(await(&arrived));
        release_and_wait(&group, CPUS);
        assert_true(await(&arrived));
    }
    jobs_set_cpu_limit(0);
    assert_int_equal(jobs_cpu_limit(), 1);
    jobs_set_cpu_limit(1000);
    assert_int_equal(jobs_cpu_limit(), CPUS);
}

/* Plain data, so that ThreadSanitizer checks the ordering that job_wait promises. */
typedef struct node {
    uint32_t depth, leaves, deepest_stack;
} node;

static void branch(void *argument, uint32_t cpu)
{
    (void)cpu;
    static _Thread_local uint32_t stack_depth;
    node *self = argument, children[12];
    *self = (node){self->depth, .leaves = self->depth == 0, .deepest_stack = ++stack_depth};

    job_group group = {0};
    for (size_t i = 0; self->depth && i < COUNT_OF(children); i++) {
        children[i].depth = self->depth - 1;
        job_submit(&group, branch, &children[i]);
    }
    job_wait(&group);
    for (size_t i = 0; self->depth && i < COUNT_OF(children); i++) {
        self->leaves += children[i].leaves;
        self->deepest_stack = MAX(self->deepest_stack, children[i].deepest_stack);
    }
    stack_depth--;
}

TEST(jobs_submit_and_wait_within_their_own_nesting)
{
    for (uint32_t limit = 1; limit <= CPUS; limit *= 4) {
        node root = {.depth = 4};
        jobs_set_cpu_limit(limit);
        branch(&root, 0);
        assert_int_equal(root.leaves, 12 * 12 * 12 * 12);
        assert_in_range(root.deepest_stack, 1, 5);
    }
}

static job_group chain;

static void add_link(void *remaining, uint32_t cpu)
{
    (void)cpu;
    if (--*(uint32_t *)remaining)
        job_submit(&chain, add_link, remaining);
}

TEST(a_wait_covers_jobs_that_join_the_group_later)
{
    uint32_t remaining = 5000;
    jobs_set_cpu_limit(3);
    job_submit(&chain, add_link, &remaining);
    job_wait(&chain);
    assert_int_equal(remaining, 0);
}

static void mark(void *marks, uint32_t index)
{
    ((uint8_t *)marks)[index]++;
}

TEST(parallel_for_calls_each_index_once)
{
    static const uint32_t counts[] = {0, 1, 2, CPUS - 1, CPUS + 1, 5000};
    for (uint32_t limit = 1; limit <= CPUS; limit++) {
        jobs_set_cpu_limit(limit);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            uint8_t marks[5001] = {0};
            job_parallel_for(mark, marks, counts[i]);
            for (uint32_t index = 0; index < sizeof marks; index++)
                assert_int_equal(marks[index], index < counts[i]);
        }
    }
}

TEST(each_job_is_counted_on_the_cpu_that_ran_it)
{
    job_group group = {0};
    uint32_t cpu;
    job_totals boot = jobs_totals(0), worker = jobs_totals(1);
    jobs_set_cpu_limit(2);
    job_submit(&group, block, &cpu);
    assert_true(await(&arrived));
    nanosleep(&(struct timespec){.tv_nsec = 2 * MILLISECOND}, NULL);
    release_and_wait(&group, 1);

    assert_int_equal(jobs_totals(1).jobs, worker.jobs + 1);
    assert_true(jobs_totals(1).busy_nanoseconds >= worker.busy_nanoseconds + 2 * MILLISECOND);
    assert_int_equal(jobs_totals(0).jobs, boot.jobs);
}

TEST(no_wake_up_is_lost_in_100000_rounds)
{
    clock_speed = 512;
    halts = 0;
    for (uint32_t round = 0; round < 100000; round++) {
        job_group group = {0};
        uint32_t cpu = 0;
        jobs_set_cpu_limit(round < 80000 ? 2 : 2 + round % 3);

        /* The delay sweeps the submission across the worker's way from spinning to halted. */
        for (uint32_t delay = round % 101; delay > 0; delay--)
            __builtin_ia32_pause();
        job_submit(&group, note_cpu, &cpu);
        assert_true(await(&arrived));
        job_wait(&group);
        assert_int_not_equal(cpu, 0);
    }
    assert_true(halts > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_1024_jobs_refuses_the_next_and_is_reused),
        cmocka_unit_test(a_refused_job_runs_on_the_spot),
        cmocka_unit_test(a_waiter_runs_its_own_jobs_wherever_they_stand_and_no_others),
        cmocka_unit_test(a_long_job_delays_no_other_group),
        cmocka_unit_test(exactly_the_cpus_below_the_limit_take_jobs),
        cmocka_unit_test(jobs_submit_and_wait_within_their_own_nesting),
        cmocka_unit_test(a_wait_covers_jobs_that_join_the_group_later),
        cmocka_unit_test(parallel_for_calls_each_index_once),
        cmocka_unit_test(each_job_is_counted_on_the_cpu_that_ran_it),
        cmocka_unit_test(no_wake_up_is_lost_in_100000_rounds), /* Last: it changes the clock. */
    };
    sem_init(&arrived, 0, 0);
    sem_init(&released, 0, 0);
    return jobs_start(CPUS) != CPUS || cmocka_run_group_tests(tests, NULL, NULL);
}
