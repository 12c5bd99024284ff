/* The renderer on the kernel's own job queue: no lost work and no races. */
#include <sched.h>
#include <semaphore.h>
#include <time.h>

#include "core/jobs.h"
#include "core/platform.h"
#include "figures.h"

#define WIDTH 256
#define HEIGHT 192
#define PATIENCE_SECONDS 60

/* Large triangles that lie over each other everywhere, with two sheets that tie. */
static tsr_pass overlapping_scene(uint32_t seed)
{
    seed_random(seed);
    tsr_draw *draws = ALLOCATE(tsr_draw, 4);
    draws[0] = painted(scattered_triangles(200, WIDTH, HEIGHT, 40), WHITE);
    draws[1] = painted(rectangle(0, 0, WIDTH, HEIGHT, 0.75f), GREEN);
    draws[2] = painted(rectangle(0, 0, WIDTH, HEIGHT, 0.75f), RED);
    draws[3] = (tsr_draw){scattered_triangles(20, WIDTH, HEIGHT, 30),
                          .material = paint(0x80ffffff, TSR_ALPHA_BLEND)};
    return pixel_pass(WIDTH, HEIGHT, draws, 4);
}

static picture serial_picture(tsr_pass pass)
{
    picture p = make_picture(WIDTH, HEIGHT);
    draw(&p, pass, (tsr_settings){.strategy = TSR_STRATEGY_REFERENCE});
    return p;
}

static void wipe(const picture *p)
{
    memset(p->colors, 0, sizeof *p->colors * p->width * p->height);
    memset(p->depths, 0, sizeof *p->depths * p->width * p->height);
}

static bool await(sem_t *semaphore)
{
    const struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    return sem_timedwait(semaphore, &deadline) == 0;
}

static void note_cpu(void *cpus, const tsr_event *event)
{
    if (event->stage != TSR_STAGE_TILE)
        return;
    const uint32_t own = 1U << platform_current_cpu();
    /* Relaxed, or this would order the tasks and hide their races from ThreadSanitizer. */
    if (!(atomic_fetch_or_explicit((atomic_uint *)cpus, own, memory_order_relaxed) & own))
        sched_yield(); /* Lets the others in, even on one core. */
}

TEST(overlapping_triangles_give_the_same_colour_and_depth_1000_times_on_2_to_16_workers)
{
    const tsr_pass scene = overlapping_scene(6);
    const picture expected = serial_picture(scene);
    const picture p = make_picture(WIDTH, HEIGHT);
    const tsr_pass pass = aimed_at(&p, scene);
    uint32_t shared_frames = 0;

    for (uint32_t round = 0; round < repeats(1000); round++) {
        const uint32_t workers = 2 + round % (WORKERS - 1);
        atomic_uint cpus = 0;
        tsr_frame frame = {&pass, 1, .context = &cpus, run_on_queue, .trace = note_cpu};
        frame.settings = (tsr_settings){.strategy = round % 7 ? 0 : TSR_STRATEGY_BANDS,
                                        .tile_size = round % 2 ? 32 : 64,
                                        .tasks = workers,
                                        .bin_bytes = round % 11 ? 0 : 2048};
        use_workers(workers);
        wipe(&p);
        assert_int_equal(tsr_render(shared_renderer(), &frame, NULL), TSR_OK);
        assert_same_picture(&p, &expected);
        shared_frames += __builtin_popcount(cpus) > 1;
    }
    assert_true(shared_frames > 0);
}

static sem_t arrived, released;

static void block(void *argument, uint32_t cpu)
{
    (void)argument, (void)cpu;
    sem_post(&arrived);
    await(&released);
}

static void count(void *counter, uint32_t cpu)
{
    (void)cpu;
    ++*(atomic_uint *)counter;
}

typedef struct queue_pressure {
    job_group group;
    atomic_uint done;
    uint32_t submitted, stages;
} queue_pressure;

/* Fills the queue to the brim just before each stage. */
static void run_on_full_queue(void *context, tsr_task *task, void *argument, uint32_t tasks)
{
    queue_pressure *pressure = context;
    const uint32_t most = pressure->submitted + 4 * JOB_QUEUE_CAPACITY;
    while (pressure->submitted < most && job_try_submit(&pressure->group, count, &pressure->done))
        pressure->submitted++;
    pressure->stages++;
    job_parallel_for(task, argument, tasks);
}

/* With the workers blocked every submission fails. Without, the renderer's jobs fight for room. */
static void draw_under_pressure(tsr_renderer *renderer, tsr_pass pass, uint32_t blocked)
{
    queue_pressure pressure = {0};
    use_workers(4);
    for (uint32_t i = 0; i < blocked; i++) {
        assert_true(job_try_submit(&pressure.group, block, NULL));
        assert_true(await(&arrived));
    }
    const tsr_frame frame = {&pass, 1, .context = &pressure, run_on_full_queue};
    const tsr_status status = tsr_render(renderer, &frame, NULL);
    const uint32_t queued = jobs_queued();
    for (uint32_t i = 0; i < blocked; i++)
        sem_post(&released);
    job_wait(&pressure.group);

    assert_int_equal(status, TSR_OK);
    assert_true(pressure.stages > 0);
    assert_true(!blocked || queued == JOB_QUEUE_CAPACITY);
    assert_int_equal(pressure.done, pressure.submitted);
}

TEST(a_full_frame_is_cleared_while_unrelated_jobs_fill_the_queue)
{
    tsr_renderer *renderer = make_renderer((tsr_limits){1920, 1080, .tasks = 4});
    for (uint32_t blocked = 0; blocked <= 3; blocked += 3) {
        const picture p = make_picture(1920, 1080);
        draw_under_pressure(renderer, aimed_at(&p, (tsr_pass){.clear_color = BLUE}), blocked);
        assert_int_equal(count_color(&p, BLUE), 1920 * 1080);
    }
}

TEST(a_scene_is_whole_when_the_queue_is_crowded_or_every_submission_fails)
{
    const tsr_pass scene = overlapping_scene(7);
    const picture expected = serial_picture(scene);
    for (uint32_t blocked = 0; blocked <= 3; blocked += 3) {
        const picture p = make_picture(WIDTH, HEIGHT);
        draw_under_pressure(shared_renderer(), aimed_at(&p, scene), blocked);
        assert_same_picture(&p, &expected);
    }
}

typedef struct twin {
    tsr_renderer *renderer;
    tsr_pass pass;
    struct twin *other;
    sem_t inside;
    bool met;
    tsr_status status;
} twin;

/* Neither frame gets past its first stage until both have begun. */
static void meet_and_run(void *context, tsr_task *task, void *argument, uint32_t tasks)
{
    twin *self = context;
    if (!self->met) {
        sem_post(&self->inside);
        self->met = await(&self->other->inside);
    }
    job_parallel_for(task, argument, tasks);
}

static void draw_twin(void *argument, uint32_t cpu)
{
    (void)cpu;
    twin *self = argument;
    const tsr_frame frame = {&self->pass, 1, .context = self, meet_and_run};
    self->met = false;
    self->status = tsr_render(self->renderer, &frame, NULL);
}

TEST(two_renderers_draw_at_once)
{
    twin twins[2];
    picture expected[2], drawn[2];
    for (uint32_t i = 0; i < 2; i++) {
        const tsr_pass scene = overlapping_scene(8 + i);
        expected[i] = serial_picture(scene);
        drawn[i] = make_picture(WIDTH, HEIGHT);
        twins[i] = (twin){make_renderer((tsr_limits){WIDTH, HEIGHT, .tasks = 3}),
                          aimed_at(&drawn[i], scene), .other = &twins[!i]};
        sem_init(&twins[i].inside, 0, 0);
    }
    use_workers(6);
    for (uint32_t round = 0; round < repeats(50); round++) {
        job_group group = {0};
        for (uint32_t i = 0; i < 2; i++) {
            wipe(&drawn[i]);
            job_submit(&group, draw_twin, &twins[i]);
        }
        job_wait(&group);
        for (uint32_t i = 0; i < 2; i++) {
            assert_int_equal(twins[i].status, TSR_OK);
            assert_true(twins[i].met);
            assert_same_picture(&drawn[i], &expected[i]);
        }
    }
}

/* One thread, on which tasks start in a random order and interrupt each other at random. */
typedef struct shuffler {
    tsr_task *task;
    void *argument;
    uint32_t waiting[WORKERS], count, interruptions;
} shuffler;

static void start_any(shuffler *s)
{
    uint32_t *place = &s->waiting[random_below(s->count)];
    const uint32_t index = *place;
    *place = s->waiting[--s->count];
    s->task(s->argument, index);
}

static void run_shuffled(void *context, tsr_task *task, void *argument, uint32_t tasks)
{
    shuffler *s = context;
    s->task = task;
    s->argument = argument;
    for (s->count = 0; s->count < tasks; s->count++)
        s->waiting[s->count] = s->count;
    while (s->count)
        start_any(s);
}

/* The clock is read in the middle of each tile. */
static uint64_t interrupt(void *context)
{
    shuffler *s = context;
    if (s->count && one_in(8)) {
        s->interruptions++;
        start_any(s);
    }
    return 0;
}

TEST(tasks_may_run_in_any_order)
{
    const tsr_pass scene = overlapping_scene(10);
    const picture expected = serial_picture(scene);
    const picture p = make_picture(WIDTH, HEIGHT);
    const tsr_pass pass = aimed_at(&p, scene);
    shuffler s = {0};
    for (uint32_t round = 0; round < repeats(60); round++) {
        tsr_frame frame = {&pass, 1, .context = &s, run_shuffled, interrupt};
        frame.settings = (tsr_settings){.strategy = round % 2, .tile_size = 16U << round % 3};
        wipe(&p);
        assert_int_equal(tsr_render(shared_renderer(), &frame, NULL), TSR_OK);
        assert_same_picture(&p, &expected);
    }
    assert_true(s.interruptions > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(
            overlapping_triangles_give_the_same_colour_and_depth_1000_times_on_2_to_16_workers),
        GFX_TEST(a_full_frame_is_cleared_while_unrelated_jobs_fill_the_queue),
        GFX_TEST(a_scene_is_whole_when_the_queue_is_crowded_or_every_submission_fails),
        GFX_TEST(two_renderers_draw_at_once),
        GFX_TEST(tasks_may_run_in_any_order),
    };
    sem_init(&arrived, 0, 0);
    sem_init(&released, 0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
