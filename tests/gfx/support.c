#include "support.h"

#include <pthread.h>

#include "core/jobs.h"

void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line)
{
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", text, value, tolerance, expected);
    _fail(file, line);
}

static void **allocations;
static size_t allocation_count;

void *allocate(size_t size)
{
    void *memory = malloc(MAX(size, 1));
    void **longer = realloc(allocations, (allocation_count + 1) * sizeof *allocations);
    if (!memory || !longer)
        abort();
    allocations = longer;
    allocations[allocation_count++] = memory;
    return memset(memory, (uint8_t)GARBAGE, size);
}

int free_allocations(void **state)
{
    (void)state;
    while (allocation_count)
        free(allocations[--allocation_count]);
    return 0;
}

tsr_simd simd_of_case(void **state)
{
    const tsr_simd simd = (tsr_simd)(uintptr_t)*state;
    if (!tsr_simd_supported(simd)) {
        print_message("This CPU lacks the instruction set.\n");
        skip();
    }
    return simd;
}

uint32_t repeats(uint32_t usual)
{
#ifdef SANITIZED
    usual = (usual + 9) / 10;
#endif
    const char *scale = getenv("TESSERA_TEST_SCALE");
    return scale ? usual * (uint32_t)strtoul(scale, NULL, 10) : usual;
}

static uint64_t random_state;

void seed_random(uint64_t seed)
{
    random_state = seed << 32;
}

/* SplitMix64. */
uint32_t random_bits(void)
{
    uint64_t z = random_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (uint32_t)(z >> 32);
}

uint32_t random_below(uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits() * limit >> 32);
}

float random_between(float low, float high)
{
    return low + (high - low) * ((float)(random_bits() >> 8) * 0x1p-24f);
}

bool one_in(uint32_t chances)
{
    return random_below(chances) == 0;
}

tsr_vec3 random_vec3(float reach)
{
    float x = random_between(-reach, reach), y = random_between(-reach, reach);
    return (tsr_vec3){x, y, random_between(-reach, reach)};
}

static tsr_renderer *init_renderer(void *memory, const tsr_limits *limits)
{
    tsr_renderer *renderer = NULL;
    assert_int_equal(tsr_renderer_init(&renderer, memory, tsr_renderer_size(limits), limits),
                     TSR_OK);
    return renderer;
}

tsr_renderer *make_renderer(tsr_limits limits)
{
    return init_renderer(ALLOCATE(uint8_t, tsr_renderer_size(&limits) + 1) + 1, &limits);
}

tsr_renderer *shared_renderer(void)
{
    static const tsr_limits limits = {1024, 1024, .tasks = WORKERS, .draws = 16384};
    static tsr_renderer *renderer;
    static void *memory;
    if (!renderer) {
        memory = malloc(tsr_renderer_size(&limits));
        renderer = init_renderer(memory, &limits);
    }
    return renderer;
}

static void start_workers(void)
{
    assert_int_equal(jobs_start(WORKERS), WORKERS);
}

static void start_workers_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_workers);
}

void use_workers(uint32_t count)
{
    start_workers_once();
    jobs_set_cpu_limit(count);
}

void run_on_queue(void *context, tsr_task *task, void *argument, uint32_t count)
{
    (void)context;
    start_workers_once();
    job_parallel_for(task, argument, count);
}

picture make_picture(uint32_t width, uint32_t height)
{
    return (picture){width, height, .colors = ALLOCATE(uint32_t, width * height),
                     .depths = ALLOCATE(float, (size_t)width *height)};
}

tsr_pass aimed_at(const picture *target, tsr_pass pass)
{
    pass.color = (tsr_surface){target->colors, .width = target->width, .height = target->height};
    pass.depth = (tsr_depth_surface){target->depths, target->width, target->height};
    return pass;
}

void draw(picture *target, tsr_pass pass, tsr_settings settings)
{
    pass = aimed_at(target, pass);
    const tsr_frame frame = {&pass, 1, settings,
                             .run_tasks = settings.tasks > 1 ? run_on_queue : NULL};
    assert_int_equal(tsr_render(shared_renderer(), &frame, &target->stats), TSR_OK);
}

picture draw_every_way(uint32_t width, uint32_t height, tsr_pass pass)
{
    picture expected = make_picture(width, height);
    draw(&expected, pass, (tsr_settings){.strategy = TSR_STRATEGY_REFERENCE});
    picture drawn = {0};
    for (tsr_simd simd = TSR_SIMD_SCALAR; simd <= tsr_simd_best(); simd++) {
        const tsr_settings ways[] = {{simd, TSR_STRATEGY_BANDS, .tile_size = 16}, {.simd = simd}};
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            drawn = make_picture(width, height);
            draw(&drawn, pass, ways[i]);
            assert_same_picture(&drawn, &expected);
        }
    }
    return drawn;
}

void assert_same_picture(const picture *a, const picture *b)
{
    for (uint32_t i = 0; i < a->width * a->height; i++) {
        if (a->colors[i] != b->colors[i] || a->depths[i] != b->depths[i])
            fail_msg("pixel (%u, %u) is %08x at depth %a, not %08x at %a", i % a->width,
                     i / a->width, a->colors[i], a->depths[i], b->colors[i], b->depths[i]);
    }
}

uint32_t count_color(const picture *p, uint32_t color)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->width * p->height; i++)
        count += p->colors[i] == color;
    return count;
}
