/*
 * Takes texture coordinates to positions in a mip level, and reads there whatever edges are near.
 */
#ifndef GFX_SAMPLER_WRAP_H
#define GFX_SAMPLER_WRAP_H

#include <tessera/internal/sampler.h>

#include "bilinear.h"

/* Brings a coordinate into 0..1. */
TSR_INLINE tsr_vf wrap_coordinate(tsr_vf u, tsr_wrap wrap)
{
    if (wrap == TSR_WRAP_REPEAT)
        return u - tsr_vf_nearest(u - 0.5f);
    if (wrap == TSR_WRAP_MIRROR)
        return tsr_vf_abs(u - 2.0f * tsr_vf_nearest(u * 0.5f));
    return tsr_vf_clamp(u, 0, 1);
}

/* Brings a texel that is one step outside back in. Whatever a NaN gave ends up inside too. */
TSR_INLINE tsr_vi wrap_texel(tsr_vi x, tsr_vi size, tsr_wrap wrap)
{
    const tsr_vi zero = tsr_vi_splat(0);
    if (wrap == TSR_WRAP_REPEAT)
        x = tsr_vi_select(tsr_vi_less(x, zero), x + size,
                          tsr_vi_select(tsr_vi_less(x, size), x, x - size));
    return tsr_vi_min(tsr_vi_max(x, zero), size - 1);
}

/* `fixed_size` is the level's width or height, with TEXEL_BITS of fraction. */
TSR_INLINE tsr_vi position_across(tsr_vf u, tsr_wrap wrap, tsr_vf fixed_size)
{
    return tsr_round_to_vi(wrap_coordinate(u, wrap) * fixed_size) - (HALF_TEXEL - ROUND_ACROSS);
}

TSR_INLINE tsr_vi position_down(tsr_vf v, tsr_wrap wrap, tsr_vf fixed_size)
{
    return tsr_round_to_vi(wrap_coordinate(v, wrap) * fixed_size) - HALF_TEXEL;
}

/* Each lane's level. */
typedef struct level_lanes {
    tsr_vi width, height, first;
} level_lanes;

/* Reads at positions that may be at the level's edges. */
TSR_INLINE tsr_vi read_wrapped(const tsr_texture *texture, level_lanes level, tsr_vi x, tsr_vi y,
                               tsr_wrap wrap_u, tsr_wrap wrap_v)
{
    tsr_vi texels[2][2];
    TSR_UNROLL
    for (int i = 0; i < 2; i++) {
        tsr_vi row = wrap_texel((y >> TEXEL_BITS) + i, level.height, wrap_v);
        TSR_UNROLL
        for (int k = 0; k < 2; k++) {
            tsr_vi column = wrap_texel((x >> TEXEL_BITS) + k, level.width, wrap_u);
            texels[i][k] = tsr_gather(texture->texels,
                                      level.first + tsr_halves_dot(row, level.width) + column);
        }
    }
    return filter_pairs(make_pairs(texels[0][0], texels[0][1]),
                        make_pairs(texels[1][0], texels[1][1]), weights_at(x, y));
}

#endif
