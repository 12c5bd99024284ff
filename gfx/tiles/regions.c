/*
 * What a tile knows of each 16x16 region without looking at its samples: how far they reach, and
 * whether one triangle covers them all. Only what is strictly farther is rejected, because a tie
 * may yet be won.
 */
#include "depth.h"

void clear_regions(tile_state *tile)
{
    for (uint32_t region = 0; region < CELL_REGIONS; region++) {
        tile->farthest[region] = tile->covers.nearest[region] = FAR_DEPTH;
        tile->covers.ids[region] = 0;
    }
    tile->stale_regions = 0;
    tile->unwritten = tile->regions;
}

uint32_t list_blocks(uint32_t regions, uint16_t *blocks)
{
    uint32_t count = 0;
    for (; regions; regions &= regions - 1) {
        TSR_UNROLL
        for (uint32_t i = 0; i < REGION_BLOCKS; i++)
            blocks[count++] = (uint16_t)block_in_region((uint32_t)__builtin_ctz(regions), i);
    }
    return count;
}

void fill_region(void *plane, uint32_t region, uint32_t value)
{
    uint32_t *words = (uint32_t *)plane + word_of(place_in_region(region, 0));
    for (size_t y = 0; y < REGION_SIZE; y += 4) {
        TSR_UNROLL
        for (size_t i = 0; i < (size_t)4 * TSR_BLOCK_PIXELS; i += TSR_LANES)
            tsr_vi_store(words + y * TSR_CELL_SIZE + i, tsr_vi_splat((int32_t)value));
    }
}

static void write_cover_depth(float *plane, uint32_t region, const region_covers *covers,
                              uint32_t sample)
{
    const triangle_depth depth = {tsr_vf_splat(covers->dz_dx[region]),
                                  tsr_vf_splat(covers->dz_dy[region]),
                                  {tsr_vf_splat(covers->z[sample][region])},
                                  tsr_vf_splat(covers->nearest[region]),
                                  tsr_vi_splat(0)};
    for (size_t index = 0; index < REGION_BLOCKS; index++) {
        const block_place place = place_in_region(region, index);
        FOR_EACH_VECTOR(lane)
            tsr_vf_store(plane + word_of(place) + lane, depth_in_block(&depth, 0, place, lane));
    }
}

void write_regions(tile_state *tile, uint32_t regions)
{
    for (uint32_t bits = regions & tile->unwritten; bits; bits &= bits - 1) {
        const uint32_t region = (uint32_t)__builtin_ctz(bits);
        const uint32_t id = tile->covers.ids[region];
        for (uint32_t sample = 0; sample < tile->plan->samples; sample++) {
            float *depth = tile->depth + first_word(sample, 0);
            if (id)
                write_cover_depth(depth, region, &tile->covers, sample);
            else
                fill_region(depth, region, FAR_BITS);
            if (keeps_ids(tile->plan))
                fill_region(tile->ids + first_word(sample, 0), region, id);
        }
    }
    tile->unwritten &= ~regions;
}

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
