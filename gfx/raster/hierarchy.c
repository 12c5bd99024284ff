/*
 * Hierarchical depth rejects packets and triangles without looking at their samples. Drawing only
 * brings depths nearer, so an old bound stays true, and a region is measured again only when that
 * could reject something. Only what is strictly farther is rejected, because a tie may yet be won.
 */
#include "hierarchy.h"

void hierarchy_refresh(raster_stage *raster, uint32_t region)
{
    const float *depth = raster->destination.ceiling + word_of_place(place_in_region(region, 0));
    tsr_vf farthest = tsr_vf_splat(-1);
    for (uint32_t sample = 0; sample < raster->destination.sample_count; sample++) {
        for (size_t i = 0; i < (size_t)4 * TSR_BLOCK_PIXELS; i += TSR_LANES) {
            const float *at = depth + sample * BUFFER_WORDS + i;
            tsr_vf upper = tsr_vf_max(tsr_vf_load(at), tsr_vf_load(at + word_of_block(16)));
            tsr_vf lower = tsr_vf_max(tsr_vf_load(at + word_of_block(32)),
                                      tsr_vf_load(at + word_of_block(48)));
            farthest = tsr_vf_max(farthest, tsr_vf_max(upper, lower));
        }
    }
    raster->hierarchy.farthest[region] = tsr_vf_highest(farthest);
    raster->hierarchy.stale &= ~(1U << region);
}

bool raster_hides(raster_stage *raster, uint32_t regions, float nearest)
{
    uint32_t open = 0;
    FOR_EACH_VECTOR(lane)
        open |= tsr_mask_bits(tsr_vf_less_equal(tsr_vf_splat(nearest),
                                                tsr_vf_load(raster->hierarchy.farthest + lane)))
                << lane;
    open &= regions;
    if (open & ~raster->hierarchy.stale)
        return false;

    for (; open; open &= open - 1) {
        uint32_t region = (uint32_t)__builtin_ctz(open);
        hierarchy_refresh(raster, region);
        if (nearest <= raster->hierarchy.farthest[region])
            return false;
    }
    return true;
}
