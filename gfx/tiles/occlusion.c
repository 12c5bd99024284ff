/* Hierarchical depth. Only what is strictly farther is rejected, because a tie may yet be won. */
#include "tile.h"

void refresh_region(tile_state *tile, uint32_t region)
{
    const float *depth = tile->ceiling + first_word(0, block_in_region(region, 0));
    tsr_vf farthest = tsr_vf_splat(-1);
    for (uint32_t sample = 0; sample < tile->sample_count; sample++) {
        for (size_t i = 0; i < (size_t)4 * TSR_BLOCK_PIXELS; i += TSR_LANES) {
            const float *at = depth + first_word(sample, 0) + i;
            tsr_vf upper = tsr_vf_max(tsr_vf_load(at), tsr_vf_load(at + first_word(0, 16)));
            tsr_vf lower = tsr_vf_max(tsr_vf_load(at + first_word(0, 32)),
                                      tsr_vf_load(at + first_word(0, 48)));
            farthest = tsr_vf_max(farthest, tsr_vf_max(upper, lower));
        }
    }
    tile->farthest[region] = tsr_vf_highest(farthest);
    tile->stale_regions &= ~(1U << region);
}

bool is_hidden(tile_state *tile, uint32_t regions, float nearest)
{
    uint32_t open = 0;
    FOR_EACH_VECTOR(lane)
        open |= tsr_mask_bits(
                    tsr_vf_less_equal(tsr_vf_splat(nearest), tsr_vf_load(tile->farthest + lane)))
                << lane;
    open &= regions;
    if (open & ~tile->stale_regions)
        return false;

    for (; open; open &= open - 1) {
        uint32_t region = (uint32_t)__builtin_ctz(open);
        refresh_region(tile, region);
        if (nearest <= tile->farthest[region])
            return false;
    }
    return true;
}
