/*
 * Starts and finishes a tile's depth and visibility buffers. A visibility buffer holds, for each
 * sample, only the id of the nearest triangle. Shading waits until it is complete, so a hidden
 * fragment costs a depth test and nothing more.
 */
#include "visibility.h"

#include "covers.h"
#include "hierarchy.h"
#include "ids.h"

#define OUTSIDE (-1.0f) /* No fragment passes this depth, so no loop needs a scissor test. */

/* Closes the pixels that are in the tile's regions but outside the target or the scissor. */
static void shut_out_margins(box in, float *depth)
{
    const box all = {in.left & -REGION_SIZE, in.top & -REGION_SIZE, in.right | (REGION_SIZE - 1),
                     in.bottom | (REGION_SIZE - 1)};
    for (int32_t y = all.top; box_area(all) != box_area(in) && y <= all.bottom; y++) {
        bool inside = y >= in.top && y <= in.bottom;
        for (int32_t x = all.left; x < (inside ? in.left : in.right + 1); x++)
            depth[word_of_pixel(x, y)] = OUTSIDE;
        for (int32_t x = in.right + 1; x <= all.right; x++)
            depth[word_of_pixel(x, y)] = OUTSIDE;
    }
}

/* The regions that lie wholly inside some pixels of the cell. */
static uint32_t regions_inside(box pixels)
{
    const int32_t last = REGION_SIZE - 1;
    const box inner = {(pixels.left + last) & ~last, (pixels.top + last) & ~last,
                       ((pixels.right + 1) & ~last) - 1, ((pixels.bottom + 1) & ~last) - 1};
    return inner.left < inner.right && inner.top < inner.bottom ? regions_of(inner) : 0;
}

/* Nothing is nearer than a NaN. As 0 it means the same, and every bound can be taken over it. */
static void load_depths(const tile_area *tile, float *to, const float *from)
{
    for (uint32_t i = 0; i < tile->block_count; i++) {
        const size_t word = word_of_block(tile->blocks[i]);
        FOR_EACH_VECTOR(lane) {
            const tsr_vf depth = tsr_vf_load(from + word + lane);
            tsr_vf_store(to + word + lane,
                         tsr_vf_select(tsr_vf_equal(depth, depth), depth, tsr_vf_splat(0)));
        }
    }
}

void raster_begin_opaque(raster_stage *raster, const float *depth)
{
    const pass_plan *plan = raster->context.plan;
    const tile_area *tile = raster->context.tile;
    raster->destination = (raster_destination){needs_ids(plan) ? TO_VISIBILITY_BUFFER : TO_DEPTH, 0,
                                               plan->samples, (const float *)raster->depth};
    raster->last_wins = plan->draws[0].run == RUN_LAST_WINS;
    ids_forget(raster);
    covers_clear(raster);
    covers_expand(raster, depth ? tile->regions : ~regions_inside(tile->pixels));
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        if (depth)
            load_depths(tile, raster->depth[sample], depth);
        shut_out_margins(tile->pixels, raster->depth[sample]);
    }
    if (depth)
        hierarchy_forget(raster);
}

void raster_begin_run(raster_stage *raster, run_kind kind, bool is_first)
{
    const uint32_t regions = raster->context.tile->regions;
    raster->last_wins = kind == RUN_LAST_WINS;
    if (is_first && kind != RUN_IN_ORDER)
        return;
    raster->destination.output = TO_DEPTH; /* Any ids have been shaded. */
    covers_expand(raster, regions);
    raster->covers.filled = 0;
    if (kind == RUN_IN_ORDER) {
        raster->destination.output = TO_ORDERED_LIST;
    } else if (needs_ids(raster->context.plan)) {
        raster->destination.output = TO_VISIBILITY_BUFFER;
        ids_forget(raster);
        for (uint32_t bits = regions; bits; bits &= bits - 1)
            fill_region(raster->visibility[0], (uint32_t)__builtin_ctz(bits), 0);
    }
}

id_image raster_visibility(raster_stage *raster)
{
    const pass_plan *plan = raster->context.plan;
    const region_covers *covers = &raster->covers;
    const uint32_t regions = raster->context.tile->regions;
    if (plan->has_queries) /* They count every sample. */
        covers_expand(raster, regions);
    return (id_image){
        .triangles = &raster->triangles,
        .ids = raster->visibility,
        .samples = plan->samples,
        .blocks = raster->image_blocks,
        .block_count = list_blocks(regions & ~covers->regions, raster->image_blocks),
        .regions_with_cover = covers->regions,
        .cover_ids = covers->ids,
        .filled_regions = covers->filled,
    };
}

static float nearest_in_region(const raster_stage *raster, uint32_t region)
{
    tsr_vf nearest = tsr_vf_splat(FAR_DEPTH);
    for (uint32_t sample = 0; sample < raster->context.plan->samples; sample++) {
        for (uint32_t i = 0; i < REGION_BLOCKS; i++) {
            const float *depth = raster->depth[sample] + word_of_place(place_in_region(region, i));
            FOR_EACH_VECTOR(lane)
                nearest = tsr_vf_min(tsr_vf_load(depth + lane), nearest);
        }
    }
    return tsr_vf_lowest(nearest);
}

void raster_end_opaque(raster_stage *raster)
{
    const uint32_t regions = raster->context.tile->regions;
    for (uint32_t region = 0; region < CELL_REGIONS; region++) {
        const bool has_samples = (regions & ~raster->covers.regions) >> region & 1;
        raster->opaque.nearest[region] =
            has_samples ? nearest_in_region(raster, region) : raster->covers.nearest[region];
    }
    raster->destination.output = TO_DEPTH; /* No more ids are wanted. */
    covers_expand(raster, regions);
    raster->opaque.hierarchy = raster->hierarchy;
}

void aim_at_opaque(raster_stage *raster, raster_output output, uint32_t first_sample,
                   uint32_t sample_count)
{
    raster->destination =
        (raster_destination){output, first_sample, sample_count, raster->depth[first_sample]};
    raster->hierarchy = raster->opaque.hierarchy;
}

const float *raster_final_depth(raster_stage *raster)
{
    const tile_area *tile = raster->context.tile;
    covers_expand(raster, tile->regions);
    for (uint32_t sample = 1; sample < raster->context.plan->samples; sample++) {
        for (uint32_t i = 0; i < tile->block_count; i++) {
            const size_t word = word_of_block(tile->blocks[i]);
            FOR_EACH_VECTOR(lane) {
                float *nearest = raster->depth[0] + word + lane;
                tsr_vf_store(nearest, tsr_vf_min(tsr_vf_load(raster->depth[sample] + word + lane),
                                                 tsr_vf_load(nearest)));
            }
        }
    }
    return raster->depth[0];
}
