/*
 * Draws triangles that have been set up: the small ones, then the large. Masked ones are drawn in
 * batches, because their fragments have to pass the shader's alpha test before they may write
 * depth, and the rasterizer runs no shader. It lists them, and is given the survivors back.
 */
#include "../base/sort.h"
#include "depth.h"
#include "large.h"
#include "small.h"

/* Masked blocks are tested once there are this many, so that the survivors soon hide others. */
#define MASKED_BATCH 64

/* Near to far, so that they hide the rest. Lines and points hide too little to repay that. */
static void sort_large(triangle_setup *setup)
{
    if (setup->large_count > 1 && setup->edge_count == 3)
        tsr_sort_by_key(setup->large, setup->large_count, setup->depth_bits);
}

static void mark_stale(raster_stage *raster)
{
    raster->hierarchy.stale |= raster->setup.regions & ~raster->covers.regions;
}

void raster_draw(raster_stage *raster)
{
    triangle_setup *setup = &raster->setup;
    const raster_output output = raster->destination.output;
    if (setup->visit_count)
        draw_small(raster, output, 0, setup->visit_count);
    if (writes_depth(output))
        sort_large(setup);
    if (setup->large_count)
        draw_large(raster, output, 0, setup->large_count);
    if (writes_depth(output))
        mark_stale(raster);
}

block_list *raster_next_masked(raster_stage *raster)
{
    triangle_setup *setup = &raster->setup;
    block_list *list = &raster->list;
    list->count = 0;
    if (setup->next_visit == 0 && setup->next_large == 0)
        sort_large(setup);
    while (list->count < MASKED_BATCH && setup->next_visit < setup->visit_count) {
        const uint32_t first = setup->next_visit;
        setup->next_visit = MIN(first + 2 * MASKED_BATCH, setup->visit_count);
        draw_small(raster, TO_MASKED_LIST, first, setup->next_visit);
    }
    for (; list->count < MASKED_BATCH && setup->next_large < setup->large_count;
         setup->next_large++)
        draw_large(raster, TO_MASKED_LIST, setup->next_large, setup->next_large + 1);
    return list->count ? list : NULL;
}

void raster_draw_masked(raster_stage *raster, const block_list *kept)
{
    const bool with_ids = raster->destination.output == TO_VISIBILITY_BUFFER;
    const uint32_t samples = raster->destination.sample_count;
    for (uint32_t i = 0, count = kept->count; i < count; i++) {
        const tsr_covered_block own = kept->blocks[i];
        if (!own.pixels)
            continue;
        triangle_depth depth = depth_of(&raster->setup, kept->triangles[i], 1);
        for (uint32_t s = 0; s < samples; s++) {
            const uint32_t pixels =
                own.pixels & (samples > 1 ? (uint32_t)(kept->samples[i] >> 16 * s) : 0xffff);
            depth.origins[0] = tsr_vf_splat(raster->setup.z[s][kept->triangles[i]]);
            tsr_vf z[TSR_BLOCK_VECTORS];
            FOR_EACH_VECTOR(lane)
                z[lane / TSR_LANES] =
                    tsr_vf_else_nan(tsr_mask_from_bits(pixels, lane),
                                    depth_in_block(&depth, 0, place_of(own.block), lane));
            write_if_nearer(raster, s, word_of_block(own.block), z, depth.id, with_ids);
        }
    }
    mark_stale(raster);
}
