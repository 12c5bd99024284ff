/*
 * Random scenes agree with `reference` bit for bit, however they are drawn. A failure names its
 * seed, and $TESSERA_TEST_SEED is the first seed to try.
 */
#include <stdio.h>

#include "random_scene.h"

/* Everything that a frame writes, with the bytes between the rows. */
typedef struct outputs {
    uint8_t *bytes;
    size_t byte_count;
    float *depths;
    size_t depth_count;
    uint64_t queries[MOST_RANDOM_DRAWS];
    tsr_stats stats;
} outputs;

typedef struct random_frame {
    tsr_pass pass;
    tsr_lighting lighting;
    tsr_shadow_map shadows; /* If the lighting has them, a pass of the frame draws them first. */
    bool was_shared;        /* The last drawing ran several tasks at once. */
    outputs live, before, expected;
} random_frame;

static outputs copy_of(const outputs *from)
{
    outputs copy = *from;
    copy.bytes = memcpy(allocate(from->byte_count), from->bytes, from->byte_count);
    copy.depths = memcpy(allocate(4 * from->depth_count), from->depths, 4 * from->depth_count);
    return copy;
}

static void add_targets(random_frame *frame, uint32_t width, uint32_t height)
{
    static const tsr_format formats[] = {
        {4, {0, 8}, {8, 8}, {16, 8}},     {3, {16, 8}, {8, 8}, {0, 8}},
        {2, {11, 5}, {5, 6}, {0, 5}},     {4, {16, 8}, {8, 8}, {0, 8}},
        {4, {20, 10}, {10, 10}, {0, 10}},
    };
    tsr_surface color = {.width = width, .height = height};
    if (one_in(3))
        color.format = formats[random_below(COUNT_OF(formats))];
    const size_t row = width * (color.format.bytes ? color.format.bytes : 4);
    color.pitch = one_in(2) ? row + random_below(9) : 0;
    const size_t offset = random_below(4);

    outputs *live = &frame->live;
    live->byte_count = offset + MAX(color.pitch, row) * (height - 1) + row;
    live->byte_count += (size_t)width * height; /* The stencil values come first. */
    live->bytes = allocate(live->byte_count);
    color.pixels = live->bytes + (size_t)width * height + offset;
    for (uint32_t i = 0; i < width * height; i++)
        live->bytes[i] = (uint8_t)(random_below(4) - 1);
    if (one_in(2)) {
        frame->pass.stencil = (tsr_stencil_surface){live->bytes, width, height};
        frame->pass.load_stencil = one_in(2);
    }
    for (uint32_t i = 0; i < width * height; i++)
        tsr_surface_write(&color, i % width, i / width, &(uint32_t){random_bits()}, 1);

    live->depth_count = (size_t)width * height;
    live->depths = ALLOCATE(float, live->depth_count);
    const uint32_t levels = 1 + random_below(5);
    for (size_t i = 0; i < live->depth_count; i++)
        live->depths[i] = (float)(1 + random_below(levels)) / 4 - (levels == 5 ? 0.25f : 0);

    if (!one_in(8)) {
        frame->pass.color = color;
        frame->pass.load_color = one_in(4);
    }
    if (!frame->pass.color.pixels || one_in(2)) {
        frame->pass.depth = (tsr_depth_surface){live->depths, width, height};
        frame->pass.load_depth = one_in(4);
    }
}

static void add_lighting(random_frame *frame)
{
    frame->lighting = tsr_daylight(random_vec3(3));
    frame->lighting.sun = tsr_vec3_normalize(random_vec3(1));
    frame->pass.uniforms = &frame->lighting;
    if (one_in(4))
        return;
    const uint32_t width = 16 + random_below(50), height = 16 + random_below(50);
    frame->shadows.depth =
        (tsr_depth_surface){ALLOCATE(float, (size_t)width *height), width, height};
    tsr_shadow_fit(&frame->shadows, frame->lighting.sun, (tsr_bounds){{-2, -2, -4}, {2, 2, 1}}, 1);
    frame->lighting.shadows = &frame->shadows;
}

static void run_and_note(void *context, tsr_task *task, void *argument, uint32_t count)
{
    ((random_frame *)context)->was_shared |= count > 1;
    run_on_queue(NULL, task, argument, count);
}

static void draw_again(random_frame *frame, tsr_settings settings)
{
    outputs *live = &frame->live;
    memcpy(live->bytes, frame->before.bytes, live->byte_count);
    memcpy(live->depths, frame->before.depths, 4 * live->depth_count);
    memset(live->queries, 0xff, sizeof live->queries);
    frame->was_shared = false;

    const tsr_depth_surface *map = &frame->shadows.depth;
    if (map->values)
        memset(map->values, (uint8_t)GARBAGE, sizeof(float) * map->width * map->height);
    const tsr_pass passes[] = {
        tsr_shadow_pass(&frame->shadows, frame->pass.draws, frame->pass.draw_count), frame->pass};
    const uint32_t first = !map->values;
    const tsr_frame whole = {passes + first, 2 - first, settings, frame, .run_tasks = run_and_note};
    assert_int_equal(tsr_render(shared_renderer(), &whole, &live->stats), TSR_OK);
}

/* Describes the first difference, if there is one. */
static bool differs(const random_frame *frame, char *text, size_t size)
{
    const outputs *a = &frame->live, *b = &frame->expected;
    for (size_t i = 0; i < a->depth_count; i++) {
        if (a->depths[i] != b->depths[i])
            return snprintf(text, size, "depth %zu is %a, not %a", i, a->depths[i], b->depths[i]);
    }
    for (size_t i = 0; i < a->byte_count; i++) {
        if (a->bytes[i] != b->bytes[i])
            return snprintf(text, size, "byte %zu is %u, not %u", i, a->bytes[i], b->bytes[i]);
    }
    for (size_t i = 0; i < MOST_RANDOM_DRAWS; i++) {
        if (a->queries[i] != b->queries[i])
            return snprintf(text, size, "query %zu is %lu, not %lu", i, a->queries[i],
                            b->queries[i]);
    }
    if (a->stats.triangles != b->stats.triangles ||
        a->stats.triangles_culled != b->stats.triangles_culled ||
        a->stats.triangles_clipped != b->stats.triangles_clipped ||
        a->stats.target_bytes > b->stats.target_bytes)
        return snprintf(text, size, "the statistics differ");
    return false;
}

static uint32_t random_side(uint32_t most)
{
    return 1 + random_below(one_in(6) ? 5 : most);
}

/* The renderer keeps a small target to one task, so one scene in three is large enough to share. */
static void make_frame(random_frame *frame)
{
    const bool large = one_in(3);
    const uint32_t width = large ? 170 + random_below(100) : random_side(100);
    const uint32_t height = large ? 120 + random_below(20) : random_side(80);
    frame->pass = random_pass(width, height, frame->live.queries);
    if (large && !one_in(4))
        frame->pass.viewport_rect = frame->pass.scissor_rect = NULL;
    add_targets(frame, width, height);
    if (frame->pass.shading == tsr_shading_pbr || frame->pass.shading == tsr_shading_lit_shadowed)
        add_lighting(frame);
    frame->before = copy_of(&frame->live);
}

/* Each instruction set gets scenes of its own, because the reference takes most of the time. */
static void random_scenes_match_the_reference(void **state)
{
    const tsr_simd simd = simd_of_case(state);
    const char *chosen = getenv("TESSERA_TEST_SEED");
    const uint32_t first = chosen ? (uint32_t)strtoul(chosen, NULL, 10) : 1000000 * simd;
    const uint32_t scenes = MAX(repeats(180), 60);
    uint64_t overflows = 0, blend_passes = 0, clipped = 0, rejections = 0;
    uint32_t shared = 0, pbr = 0, shadowed = 0;
    use_workers(4);

    for (uint32_t seed = first; seed < first + scenes; seed++) {
        seed_random(seed);
        random_frame frame = {0};
        make_frame(&frame);
        draw_again(&frame, (tsr_settings){.strategy = TSR_STRATEGY_REFERENCE});
        frame.expected = copy_of(&frame.live);

        bool was_shared = false;
        for (int way = 0; way < 3; way++) {
            tsr_settings s = random_settings();
            s.simd = simd;
            draw_again(&frame, s);
            char text[100];
            if (differs(&frame, text, sizeof text))
                fail_msg("seed %u (%u samples), strategy %u, binning %u, tile %u, pool %zu: %s",
                         seed, frame.pass.samples, s.strategy, s.binning, s.tile_size, s.bin_bytes,
                         text);
            overflows += frame.live.stats.bin_overflows;
            blend_passes += frame.live.stats.extra_blend_passes;
            clipped += frame.live.stats.triangles_clipped;
            rejections += frame.live.stats.early_rejections;
            was_shared |= frame.was_shared;
        }
        shared += was_shared;
        pbr += frame.pass.shading == tsr_shading_pbr;
        shadowed += frame.lighting.shadows != NULL;
        free_allocations(NULL);
    }
    assert_true(overflows && blend_passes && clipped && rejections);
    assert_true(shared >= scenes / 6 && pbr >= scenes / 12 && shadowed >= scenes / 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SIMD_CASES(random_scenes_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
