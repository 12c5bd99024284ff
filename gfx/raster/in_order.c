/*
 * Draws whose fragments all count, one after another. Their blocks are first listed in the order of
 * their triangles. After any alpha test, each block in turn meets the stencil and the depth that
 * those before it have left.
 */
#include <tessera/vmath.h>

#include "depth.h"
#include "hierarchy.h"
#include "large.h"
#include "small.h"
#include "stencil.h"

#define ORDERED_BATCH 128

void raster_begin_stencil(raster_stage *raster, const uint8_t *values)
{
    const pass_plan *plan = raster->context.plan;
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        if (values)
            copy_bytes(raster->stencil[sample], values, STENCIL_BYTES);
        else
            __builtin_memset(raster->stencil[sample], plan->pass->clear_stencil, STENCIL_BYTES);
    }
}

const uint8_t *raster_final_stencil(const raster_stage *raster)
{
    return raster->stencil[0];
}

/* Whether a fragment that lies beyond the stored depth can have any effect. */
static bool heeds_hidden(const tsr_pipeline *pipeline)
{
    return depth_test_of(pipeline) > TSR_COMPARE_LESS_EQUAL ||
           (uses_stencil(pipeline) &&
            (pipeline->stencil.on_fail || pipeline->stencil.on_depth_fail));
}

void raster_begin_draw(raster_stage *raster, const tsr_pipeline *pipeline)
{
    if (!heeds_hidden(pipeline))
        return;
    hierarchy_forget(raster);
    raster->hierarchy.stale = 0; /* So it hides nothing, and is not measured again. */
}

void raster_end_draw(raster_stage *raster, const tsr_pipeline *pipeline)
{
    if (heeds_hidden(pipeline))
        hierarchy_forget(raster);
}

static uint32_t triangle_of_visit(uint32_t visit)
{
    return visit >> 8 & 0xff;
}

/* Set-up lists a vector of triangles' blocks side by side. This is a counting sort. */
static void sort_visits(raster_stage *raster)
{
    triangle_setup *setup = &raster->setup;
    uint16_t places[TSR_MESHLET_TRIANGLES + 1] = {0};
    uint32_t last = 0;
    for (uint32_t i = 0; i < setup->visit_count; i++) {
        const uint32_t triangle = triangle_of_visit(raster->unsorted_visits[i] = setup->visits[i]);
        places[triangle + 1]++;
        last = MAX(last, triangle);
    }
    for (uint32_t triangle = 0; triangle < last; triangle++)
        places[triangle + 1] += places[triangle];
    for (uint32_t i = 0; i < setup->visit_count; i++) {
        const uint32_t visit = raster->unsorted_visits[i];
        setup->visits[places[triangle_of_visit(visit)]++] = visit;
    }
}

block_list *raster_next_in_order(raster_stage *raster)
{
    triangle_setup *setup = &raster->setup;
    block_list *list = &raster->list;
    list->count = 0;
    if (setup->next_visit == 0 && setup->next_large == 0 && setup->visit_count)
        sort_visits(raster);
    while (list->count < ORDERED_BATCH) {
        const bool has_large = setup->next_large < setup->large_count;
        const uint32_t large = has_large ? setup->large[setup->next_large] : UINT32_MAX;
        const uint32_t first = setup->next_visit;
        const uint32_t most = MIN(first + ORDERED_BATCH, setup->visit_count);
        while (setup->next_visit < most &&
               triangle_of_visit(setup->visits[setup->next_visit]) < large)
            setup->next_visit++;
        if (setup->next_visit > first) {
            draw_small(raster, TO_ORDERED_LIST, first, setup->next_visit);
        } else if (has_large) {
            draw_large(raster, TO_ORDERED_LIST, setup->next_large, setup->next_large + 1);
            setup->next_large++;
        } else {
            break;
        }
    }
    return list->count ? list : NULL;
}

/* The pixels of a block that lie in a box. */
static uint32_t pixels_within(box pixels, block_place place)
{
    const int32_t x = (int32_t)place.x, y = (int32_t)place.y;
    const box own = box_move(box_intersect(pixels, (box){x, y, x + 3, y + 3}), -x, -y);
    if (own.left > own.right || own.top > own.bottom)
        return 0;
    return ((2U << own.right) - (1U << own.left)) * 0x1111 &
           ((16U << 4 * own.bottom) - (1U << 4 * own.top));
}

/* What a draw's tests come to, made once before the loop. */
typedef struct fragment_tests {
    tsr_compare depth_test;
    bool writes_depth;
    const tsr_stencil *stencil; /* NULL: it plays no part. */
} fragment_tests;

/* Returns those of a sample's `pixels` that pass. */
TSR_INLINE uint32_t test_block(raster_stage *raster, fragment_tests tests, size_t triangle,
                               size_t block, uint32_t sample, uint32_t pixels)
{
    uint8_t *stencil = raster->stencil[sample] + word_of_block(block);
    const uint32_t admitted =
        tests.stencil ? pixels & stencil_test(tests.stencil, stencil) : pixels;
    uint32_t passed = admitted;
    if (tests.depth_test != TSR_COMPARE_ALWAYS || tests.writes_depth) {
        triangle_depth plane = depth_of(&raster->setup, triangle, 1);
        plane.origins[0] = tsr_vf_splat(raster->setup.z[sample][triangle]);
        float *depths = raster->depth[sample] + word_of_block(block);
        passed = 0;
        FOR_EACH_VECTOR(lane) {
            const tsr_vf own = depth_in_block(&plane, 0, place_of(block), lane);
            const tsr_vm passes = tsr_mask_from_bits(admitted, lane) &
                                  tsr_vf_compare(tests.depth_test, own, tsr_vf_load(depths + lane));
            if (tests.writes_depth)
                replace_lanes(depths + lane, passes, tsr_bits_of(own));
            passed |= tsr_mask_bits(passes) << lane;
        }
    }
    if (tests.stencil)
        stencil_update(tests.stencil, stencil, pixels & ~admitted, admitted & ~passed, passed);
    return passed;
}

TSR_INLINE void test_list(raster_stage *raster, block_list *list, fragment_tests tests,
                          uint32_t samples)
{
    const box within = raster->context.tile->pixels;
    const bool has_margins =
        (within.left | within.top | ~within.right | ~within.bottom) % REGION_SIZE;
    uint32_t kept = 0, fragments = 0;
    for (uint32_t i = 0, count = list->count; i < count; i++) {
        tsr_covered_block own = list->blocks[i];
        const uint32_t pixels =
            has_margins ? own.pixels & pixels_within(within, place_of(own.block)) : own.pixels;
        uint64_t by_sample = 0;
        own.pixels = 0;
        for (uint32_t s = 0; s < samples; s++) {
            const uint32_t covered = samples > 1 ? pixels & list->samples[i] >> 16 * s : pixels;
            const uint32_t passed =
                test_block(raster, tests, list->triangles[i], own.block, s, covered);
            by_sample |= (uint64_t)passed << 16 * s;
            own.pixels |= (uint16_t)passed;
        }
        list->blocks[kept] = own;
        if (samples > 1)
            list->samples[kept] = by_sample;
        kept += own.pixels != 0;
        fragments += count_bits(own.pixels);
    }
    list->count = kept;
    list->fragments = fragments;
}

void raster_test_in_order(raster_stage *raster, block_list *list, const tsr_pipeline *pipeline)
{
    const fragment_tests tests = {depth_test_of(pipeline), !pipeline->keeps_depth,
                                  uses_stencil(pipeline) ? &pipeline->stencil : NULL};
    const uint32_t samples = raster->destination.sample_count;
    if (samples == 1 && !tests.stencil)
        test_list(raster, list, (fragment_tests){tests.depth_test, tests.writes_depth, NULL}, 1);
    else
        test_list(raster, list, tests, samples);
    if (tests.writes_depth && !heeds_hidden(pipeline))
        raster->hierarchy.stale |= raster->setup.regions;
}
