/*
 * Draws a packet that has been set up: its small triangles, then its large ones. A masked packet is
 * drawn in batches, because its fragments have to pass the shader's alpha test before they may
 * write depth, and the rasterizer runs no pixel shader. It lists them, and is given the survivors
 * back.
 */
#include "../base/sort.h"
#include "depth.h"
#include "large.h"
#include "small.h"

/* Opaque ones go near to far, so that they hide the rest. The ordered list wants the reverse. */
static void sort_large(triangle_setup *setup, raster_output output)
{
    if (setup->large_count < 2 || output == TO_K_BUFFER)
        return;
    for (uint32_t i = 0; output == TO_ORDERED_LIST && i < setup->large_count; i++)
        setup->depth_bits[setup->large[i]] ^= UINT32_MAX;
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
    if (setup->large_count) {
        sort_large(setup, output);
        draw_large(raster, output, 0, setup->large_count);
    }
    if (writes_depth(output))
        mark_stale(raster);
}

masked_blocks *raster_next_masked(raster_stage *raster)
{
    triangle_setup *setup = &raster->setup;
    masked_blocks *batch = &raster->masked;
    batch->is_first = setup->next_visit == 0 && setup->next_large == 0;
    batch->are_pieces = setup->are_pieces;
    batch->count = 0;
    while (batch->count < MASKED_BATCH && setup->next_visit < setup->visit_count) {
        const uint32_t first = setup->next_visit;
        setup->next_visit = MIN(first + MASKED_BATCH, setup->visit_count);
        draw_small(raster, TO_MASKED_BLOCKS, first, setup->next_visit);
    }
    for (; batch->count < MASKED_BATCH && setup->next_large < setup->large_count;
         setup->next_large++)
        draw_large(raster, TO_MASKED_BLOCKS, setup->next_large, setup->next_large + 1);
    if (batch->count)
        return batch;
    mark_stale(raster);
    return NULL;
}

void raster_draw_masked(raster_stage *raster, const masked_blocks *kept)
{
    const bool with_ids = raster->destination.output == TO_VISIBILITY_BUFFER;
    for (const struct masked_block *own = kept->blocks; own < kept->blocks + kept->count; own++) {
        triangle_depth depth = depth_of(&raster->setup, own->triangle, 1);
        for (uint32_t s = 0; s < raster->destination.sample_count; s++) {
            depth.origins[0] = tsr_vf_splat(raster->setup.z[s][own->triangle]);
            tsr_vf z[TSR_BLOCK_VECTORS];
            FOR_EACH_VECTOR(lane)
                z[lane / TSR_LANES] =
                    tsr_vf_else_nan(tsr_mask_from_bits(own->pixels[s], lane),
                                    depth_in_block(&depth, 0, place_of(own->block), lane));
            write_if_nearer(raster, s, word_of_block(own->block), z, depth.id, with_ids);
        }
    }
}
