/*
 * NOT PART OF THE API: proves that all the pixels near a probe read one mip level. Finding the
 * level is half of a lookup's arithmetic, and over a sprite or a wall it seldom changes.
 */
#ifndef TESSERA_INTERNAL_STEADY_H
#define TESSERA_INTERNAL_STEADY_H

#include "../sample.h"
#include "lanes.h"
#include "program.h"

/*
 * Suppose that 1 / w changes by at most the share e over the reach. Then the footprint stays
 * between 1 - 2e times the probe's and the inverse of that. `squared` is the probe's, as
 * tsr_locate_footprint takes it.
 */
TSR_INLINE bool tsr_level_is_steady(const tsr_pixel_lanes *lanes, const tsr_texture *texture,
                                    tsr_vf u, tsr_vf v, tsr_vf squared)
{
    const tsr_vf per_step =
        tsr_vf_max(tsr_vf_abs(tsr_plane_term(lanes, 0)), tsr_vf_abs(tsr_plane_term(lanes, 1))) *
        tsr_vf_abs(1.0f / tsr_plane_value(lanes, 0));

    /* Each pixel rounds in its own way, and more so the farther its texel is from the origin. */
    const tsr_vf texels =
        tsr_vf_abs(u) * (float)texture->widths[0] + tsr_vf_abs(v) * (float)texture->heights[0];
    const tsr_vf least = (1 - 0x1p-8f) - per_step * (2 * lanes->reach + texels * 0x1p-16f);

    const tsr_vi finest = tsr_locate_footprint(texture, u, v, squared * (least * least)).level;
    const tsr_vi coarsest = tsr_locate_footprint(texture, u, v, squared / (least * least)).level;
    return texture->filter != TSR_FILTER_TRILINEAR &&
           tsr_all(tsr_vf_less(per_step, tsr_vf_splat(1.0f / TSR_CELL_SIZE)) &
                   tsr_vf_less(tsr_vf_splat(0.25f), least) &
                   tsr_vf_less(squared, tsr_vf_splat(0x1p60f)) &
                   tsr_vi_equal(finest >> 24, coarsest >> 24));
}

#endif
