/* The renderer on the real queue: crowded, contended and shared. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <tessera/tessera.h>

#include "core/memory.h"
#include "core/tasks.h"
#include "tests/arch/unit.h"

#define CPUS 16
#define TRIANGLES 48
#define WIDTH 1920
#define HEIGHT 1080
#define SMALL 145 /* Any smaller, and the renderer would not share the frame out. */
#define CLEAR_COLOR 0xffc020a0u

typedef struct easel {
    tsr_renderer *renderer;
    uint32_t *colors;
    float *depths;
} easel;

static easel easels[2];
static tsr_vec3 positions[3 * TRIANGLES];
static uint32_t vertex_colors[3 * TRIANGLES];
static const tsr_mesh mesh = {
    {.data = positions}, .colors = {.data = vertex_colors}, .vertex_count = 3 * TRIANGLES};
static const tsr_draw scene = {&mesh, .material = &(const tsr_material){.double_sided = true}};

static float random_coordinate(void)
{
    return (float)(random() % 2401 - 1200) / 1000;
}

/* Large triangles that cross each other in every tile. Every third is level, so depths tie. */
static void make_scene(void)
{
    srandom(3);
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        positions[i].x = random_coordinate();
        positions[i].y = random_coordinate();
        positions[i].z = i / 3 % 3 ? random_coordinate() / 2 : -0.25f;
        vertex_colors[i] = 0xff000000 | (uint32_t)random();
    }
}

/* Returns a checksum of colour and depth, or 0 on an error. */
static uint32_t draw(const easel *on, uint32_t width, uint32_t height, uint32_t draw_count,
                     tsr_settings settings)
{
    size_t bytes = sizeof(uint32_t) * width * height;
    memset(on->colors, 0x55, bytes);
    memset(on->depths, 0x55, bytes);
    tsr_pass pass = {
        .color = {.pixels = on->colors, .width = width, .height = height},
        .depth = {on->depths, width, height},
        .clear_color = CLEAR_COLOR,
        .view_projection = tsr_mat4_identity(),
        .draws = &scene,
        .draw_count = draw_count,
    };
    tsr_frame frame = {&pass, 1, settings, .run_tasks = tasks_run};
    if (tsr_render(on->renderer, &frame, NULL) != TSR_OK)
        return 0;
    return draw_count ? tsr_crc32(tsr_crc32(0, on->colors, bytes), on->depths, bytes) : 1;
}

static uint32_t draw_reference(uint32_t width, uint32_t height)
{
    uint32_t checksum =
        draw(&easels[0], width, height, 1, (tsr_settings){.strategy = TSR_STRATEGY_REFERENCE});
    assert_int_not_equal(checksum, 0);
    return checksum;
}

/* ---- Unrelated jobs ---- */

static job_group others;
static _Atomic uint32_t others_started;
static _Atomic bool others_may_end;

static void unrelated_job(void *argument, uint32_t cpu)
{
    (void)argument, (void)cpu;
    others_started++;
    while (!others_may_end)
        sched_yield();
}

/* Occupies one worker and `slots` of the queue with jobs that outlast the frame. */
static void crowd_queue(uint32_t slots)
{
    others_started = 0;
    others_may_end = false;
    jobs_set_cpu_limit(2);
    job_submit(&others, unrelated_job, NULL);
    while (!others_started)
        sched_yield();
    for (uint32_t i = 0; i < slots; i++)
        assert_true(job_try_submit(&others, unrelated_job, NULL));
}

static void end_crowding(uint32_t slots)
{
    uint32_t still_queued = jobs_queued();
    others_may_end = true;
    job_wait(&others);
    assert_int_equal(still_queued, slots);
    assert_int_equal(others_started, slots + 1);
}

TEST(a_full_frame_is_cleared_while_the_queue_is_full)
{
    crowd_queue(JOB_QUEUE_CAPACITY);
    uint32_t drawn = draw(&easels[0], WIDTH, HEIGHT, 0, (tsr_settings){0});
    end_crowding(JOB_QUEUE_CAPACITY);

    uint32_t cleared = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        cleared += easels[0].colors[i] == CLEAR_COLOR && easels[0].depths[i] == 1;
    assert_true(drawn);
    assert_int_equal(cleared, WIDTH * HEIGHT);
}

TEST(a_scene_is_whole_while_the_queue_is_full_or_nearly)
{
    uint32_t expected = draw_reference(200, 150);
    for (uint32_t slots = JOB_QUEUE_CAPACITY - 1; slots <= JOB_QUEUE_CAPACITY; slots++) {
        crowd_queue(slots);
        uint32_t tiles = draw(&easels[0], 200, 150, 1, (tsr_settings){0});
        uint32_t bands =
            draw(&easels[0], 200, 150, 1, (tsr_settings){.strategy = TSR_STRATEGY_BANDS});
        end_crowding(slots);
        assert_int_equal(tiles, expected);
        assert_int_equal(bands, expected);
    }
}

/* ---- Contention ---- */

TEST(overlapping_triangles_repeat_1000_times_on_2_to_16_cpus)
{
    uint32_t expected = draw_reference(SMALL, SMALL);
    uint64_t first_worker_jobs = jobs_totals(1).jobs;
    for (uint32_t round = 0; round < 1000; round++) {
        tsr_settings settings = {.tile_size = 16, .tasks = 2 + round % (CPUS - 1)};
        jobs_set_cpu_limit(settings.tasks);
        assert_int_equal(draw(&easels[0], SMALL, SMALL, 1, settings), expected);
    }
    assert_true(jobs_totals(1).jobs > first_worker_jobs);
}

typedef struct painter {
    const easel *on;
    uint32_t width, expected, right;
} painter;

static void paint_repeatedly(void *argument, uint32_t cpu)
{
    (void)cpu;
    static _Atomic uint32_t ready;
    painter *self = argument;
    for (ready++; ready < 2;)
        sched_yield();
    for (int round = 0; round < 30; round++)
        self->right += draw(self->on, self->width, SMALL, 1, (tsr_settings){.tile_size = 16}) ==
                       self->expected;
}

TEST(two_renderers_share_the_queue)
{
    painter first = {&easels[0], SMALL, draw_reference(SMALL, SMALL), 0};
    painter second = {&easels[1], 2 * SMALL, draw_reference(2 * SMALL, SMALL), 0};
    job_group both = {0};
    jobs_set_cpu_limit(6);
    job_submit(&both, paint_repeatedly, &first);
    job_submit(&both, paint_repeatedly, &second);
    job_wait(&both);
    assert_int_equal(first.right, 30);
    assert_int_equal(second.right, 30);
}

static int set_up(void **state)
{
    (void)state;
    tsr_limits limits = {WIDTH, HEIGHT, .tasks = CPUS};
    size_t size = tsr_renderer_size(&limits);
    for (easel *each = easels; each < easels + 2; each++) {
        each->colors = memory_allocate(sizeof(uint32_t[HEIGHT][WIDTH]));
        each->depths = memory_allocate(sizeof(float[HEIGHT][WIDTH]));
        if (tsr_renderer_init(&each->renderer, memory_allocate(size), size, &limits) != TSR_OK)
            return 1;
    }
    make_scene();
    return jobs_start(CPUS) != CPUS;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_frame_is_cleared_while_the_queue_is_full),
        cmocka_unit_test(a_scene_is_whole_while_the_queue_is_full_or_nearly),
        cmocka_unit_test(overlapping_triangles_repeat_1000_times_on_2_to_16_cpus),
        cmocka_unit_test(two_renderers_share_the_queue),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
