/* What the renderer's tests share: memory, random numbers, and ways to draw and compare. */
#ifndef TESTS_GFX_SUPPORT_H
#define TESTS_GFX_SUPPORT_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tessera/tessera.h>

#include "core/base.h"
#include "tests/arch/unit.h"

#define WORKERS 16

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/* What `allocate` fills memory with, so also what a picture holds until it is drawn. */
#define GARBAGE 0xa5a5a5a5

#define assert_near(value, expected, tolerance) \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);

/* A test after which all that `allocate` gave out is freed. */
#define GFX_TEST(name) cmocka_unit_test_teardown(name, free_allocations)

/* Exactly `size` bytes of garbage, so that a sanitizer sees any read past them. */
void *allocate(size_t size);
int free_allocations(void **state);
#define ALLOCATE(type, count) ((type *)allocate(sizeof(type) * (count)))

/* A value in such memory, for a descriptor to point at. */
#define NEW(type, ...) ((type *)memcpy(allocate(sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))

/* A case for each instruction set. The test begins with `simd_of_case(state)`. */
#define SIMD_CASE(name, set, simd)                                   \
    {                                                                \
#name " " #set, name, NULL, free_allocations, (void *)(simd) \
    }
#define VECTOR_CASES(name)                                                      \
    SIMD_CASE(name, sse2, TSR_SIMD_SSE2), SIMD_CASE(name, avx2, TSR_SIMD_AVX2), \
        SIMD_CASE(name, avx512, TSR_SIMD_AVX512)
#define SIMD_CASES(name) SIMD_CASE(name, scalar, TSR_SIMD_SCALAR), VECTOR_CASES(name)

/* Skips the case if this CPU lacks its instruction set. */
tsr_simd simd_of_case(void **state);

/* How often to repeat: less under a sanitizer, and times $TESSERA_TEST_SCALE if that is set. */
uint32_t repeats(uint32_t usual);

/* ---- Random numbers: one stream, for the main thread ---- */

void seed_random(uint64_t seed);
uint32_t random_bits(void);
uint32_t random_below(uint32_t limit);
float random_between(float low, float high);
bool one_in(uint32_t chances);
tsr_vec3 random_vec3(float reach);

/* ---- Drawing ---- */

/* In memory that starts as garbage and is not aligned. */
tsr_renderer *make_renderer(tsr_limits limits);

/* One for a whole test program: up to 1024x1024, WORKERS tasks and 16,384 draws. */
tsr_renderer *shared_renderer(void);

/* Runs tasks on the real job queue, whose WORKERS threads it starts when first called. */
void run_on_queue(void *context, tsr_task *task, void *argument, uint32_t count);
void use_workers(uint32_t count);

typedef struct picture {
    uint32_t width, height;
    uint32_t *colors;
    float *depths;
    tsr_stats stats;
} picture;

picture make_picture(uint32_t width, uint32_t height);

/* Makes the picture the pass's two targets. */
tsr_pass aimed_at(const picture *target, tsr_pass pass);

/* Draws into the picture, on the queue if the settings ask for more than one task. */
void draw(picture *target, tsr_pass pass, tsr_settings settings);

/*
 * Draws with `reference`, then with each instruction set in tiles and bands, and checks that all
 * agree. Returns the picture, with the statistics of the default settings.
 */
picture draw_every_way(uint32_t width, uint32_t height, tsr_pass pass);

void assert_same_picture(const picture *a, const picture *b);

static inline uint32_t color_at(const picture *p, uint32_t x, uint32_t y)
{
    return p->colors[y * p->width + x];
}

static inline float depth_at(const picture *p, uint32_t x, uint32_t y)
{
    return p->depths[y * p->width + x];
}

uint32_t count_color(const picture *p, uint32_t color);

#endif
