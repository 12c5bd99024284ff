/* What a kernel relies on: its floating-point mode, its dirty memory and its small stacks. */
#include <pthread.h>
#include <xmmintrin.h>

#include "random_scene.h"

#define WIDTH 192
#define HEIGHT 128
#define MXCSR_DEFAULT 0x1f80

static uint64_t queries[MOST_RANDOM_DRAWS];

static tsr_pass scene(uint32_t seed, picture *expected)
{
    seed_random(seed);
    tsr_pass pass = random_pass(WIDTH, HEIGHT, queries);
    *expected = make_picture(WIDTH, HEIGHT);
    draw(expected, pass, (tsr_settings){0});
    return pass;
}

typedef struct rounding_check {
    uint32_t mode, tasks, disturbed;
} rounding_check;

/* As on other CPUs, where tsr_render's own mode is not in force. */
static void run_in_mode(void *context, tsr_task *task, void *argument, uint32_t count)
{
    rounding_check *check = context;
    const uint32_t saved = _mm_getcsr();
    for (uint32_t i = 0; i < count; i++, check->tasks++) {
        _mm_setcsr(check->mode);
        task(argument, i);
        check->disturbed += _mm_getcsr() != check->mode;
    }
    _mm_setcsr(saved);
}

TEST(the_callers_floating_point_mode_neither_matters_nor_changes)
{
    /* Down, up, toward zero, denormals as zero, and every exception unmasked. */
    const uint32_t modes[] = {0x3f80, 0x5f80, 0x7f80, 0x9fc0, 0x0000};
    rounding_check check = {0};
    for (uint32_t seed = 0; seed < 3 * COUNT_OF(modes); seed++) {
        picture expected, p = make_picture(WIDTH, HEIGHT);
        const tsr_pass pass = aimed_at(&p, scene(seed, &expected));
        const tsr_frame frame = {
            &pass, 1, {.strategy = seed % 3}, &check, .run_tasks = run_in_mode};
        tsr_renderer *renderer = shared_renderer();
        check.mode = modes[seed / 3];

        _mm_setcsr(check.mode);
        const tsr_status status = tsr_render(renderer, &frame, NULL);
        check.disturbed += _mm_getcsr() != check.mode;
        _mm_setcsr(MXCSR_DEFAULT);
        assert_int_equal(status, TSR_OK);
        assert_same_picture(&p, &expected);
    }
    assert_true(check.tasks > 0);
    assert_int_equal(check.disturbed, 0);
}

TEST(memory_may_start_as_any_garbage_at_any_alignment)
{
    const tsr_limits limits = {WIDTH, HEIGHT, 2, MOST_RANDOM_DRAWS, 8192};
    const size_t size = tsr_renderer_size(&limits);
    for (uint32_t seed = 0; seed < repeats(64); seed++) {
        picture expected, p = make_picture(WIDTH, HEIGHT);
        const tsr_pass pass = aimed_at(&p, scene(100 + seed, &expected));
        const size_t offset = seed % 64;
        uint8_t *memory = ALLOCATE(uint8_t, offset + size + 1) + offset;
        for (size_t i = 0; i < size; i += 61)
            memset(memory + i, seed % 3 ? (int)random_bits() : 0xff, MIN(61, size - i));

        tsr_renderer *renderer;
        assert_int_equal(tsr_renderer_init(&renderer, memory, size, &limits), TSR_OK);
        tsr_frame frame = {&pass, 1, random_settings(), .run_tasks = run_on_queue};
        frame.settings.simd = TSR_SIMD_SCALAR + seed % tsr_simd_best();
        frame.settings.tasks = 0;
        assert_int_equal(tsr_render(renderer, &frame, NULL), TSR_OK);
        assert_same_picture(&p, &expected);
        assert_int_equal(memory[size], (uint8_t)GARBAGE);
        free_allocations(NULL);
    }
}

typedef struct stack_check {
    tsr_renderer *renderer;
    tsr_frame frame;
    uint8_t *top;
    tsr_status status;
} stack_check;

static void *render_on_own_stack(void *argument)
{
    stack_check *check = argument;
    check->top = __builtin_frame_address(0);
    check->status = tsr_render(check->renderer, &check->frame, NULL);
    return NULL;
}

/* With no run_tasks, this measures tsr_render and a task together. */
static size_t stack_used(tsr_pass pass, tsr_settings settings)
{
    const size_t size = 256 << 10;
    uint8_t *stack = allocate(size);
    stack_check check = {shared_renderer(), .frame = {&pass, 1, .settings = settings}};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, size), 0);
    assert_int_equal(pthread_create(&thread, &attributes, render_on_own_stack, &check), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_int_equal(check.status, TSR_OK);

    while (*stack == (uint8_t)GARBAGE)
        stack++;
    return (size_t)(check.top - stack);
}

static void a_task_needs_at_most_16_kib_of_stack(void **state)
{
    const tsr_simd simd = simd_of_case(state);
#if defined(SANITIZED) || !defined(__OPTIMIZE__)
    skip(); /* The promise is about an optimised build. */
#endif
    size_t most = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        seed_random(seed);
        const picture p = make_picture(70, 40);
        const tsr_pass pass = aimed_at(&p, random_pass(70, 40, queries));
        const tsr_settings settings = {simd, seed % 3, .bin_bytes = seed % 2};
        const size_t used = stack_used(pass, settings);
        most = MAX(most, used);
        free_allocations(NULL);
    }
    print_message("the deepest stack was %zu bytes\n", most);
    assert_in_range(most, 1024, 16 << 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(the_callers_floating_point_mode_neither_matters_nor_changes),
        GFX_TEST(memory_may_start_as_any_garbage_at_any_alignment),
        SIMD_CASES(a_task_needs_at_most_16_kib_of_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
