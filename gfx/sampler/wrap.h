/*
 * Takes texture coordinates to positions in a mip level, and reads there whatever edges are near.
 */
#ifndef GFX_SAMPLER_WRAP_H
#define GFX_SAMPLER_WRAP_H

#include <tessera/vmath.h>

#include "levels.h"

/* Brings a coordinate into 0..1. */
TSR_INLINE tsr_vf wrap_coordinate(tsr_vf u, tsr_wrap wrap)
{
    if (wrap == TSR_WRAP_REPEAT)
        return u - tsr_vf_floor(u);
    if (wrap == TSR_WRAP_MIRROR)
        return tsr_vf_abs(u - 2.0f * tsr_vf_nearest(u * 0.5f));
    return tsr_vf_clamp(u, 0, 1);
}

/* With TEXEL_BITS of fraction, from the centre of the level's first texel. */
typedef struct position_lanes {
    tsr_vi x, y;
} position_lanes;

TSR_INLINE position_lanes position_in(level_lanes level, tsr_vf u, tsr_vf v, tsr_wrap wrap_u,
                                      tsr_wrap wrap_v)
{
    return (position_lanes){tsr_round_to_vi(wrap_coordinate(u, wrap_u) * level.fixed_width) -
                                (HALF_TEXEL - ROUND_ACROSS),
                            tsr_round_to_vi(wrap_coordinate(v, wrap_v) * level.fixed_height) -
                                HALF_TEXEL};
}

/*
 * Takes columns and rows as halves, and brings those that are one step outside back in: on the
 * other side where the texture repeats. Whatever a NaN gave ends up inside too.
 */
TSR_INLINE tsr_vi wrap_texel(const tsr_texture *texture, level_lanes level, tsr_vi texel)
{
    const tsr_vi repeats = tsr_vi_splat((texture->wrap_u == TSR_WRAP_REPEAT ? 0xffff : 0) |
                                        (texture->wrap_v == TSR_WRAP_REPEAT ? ~0xffff : 0));
    const tsr_vi last = tsr_halves_add(level.last_pair, tsr_vi_splat(0x00010001));
    const tsr_vi before = halves_less(texel, tsr_vi_splat(0)), after = halves_less(last, texel);
    return (texel & ~(before | after)) | (last & ((before & repeats) | (after & ~repeats)));
}

/* The four texels round a position, each wherever wrapping has put it. */
typedef struct texel_square {
    uint32_t indices[2][2][TSR_LANES]; /* By row, then column. */
    tsr_vi weights;
} texel_square;

TSR_INLINE void find_square(const tsr_texture *texture, level_lanes level, tsr_vf u, tsr_vf v,
                            texel_square *square)
{
    const position_lanes at = position_in(level, u, v, texture->wrap_u, texture->wrap_v);
    const tsr_vi texel = high_halves(at.x, at.y);
    const tsr_vi first = wrap_texel(texture, level, texel);
    const tsr_vi second =
        wrap_texel(texture, level, tsr_halves_add(texel, tsr_vi_splat(0x00010001)));
    const tsr_vi top_left = level.first_texel + tsr_halves_dot(first, steps_of(level));
    const tsr_vi bottom_right = level.first_texel + tsr_halves_dot(second, steps_of(level));
    const tsr_vi across = (second & 0xffff) - (first & 0xffff);
    tsr_vi_store(square->indices[0][0], top_left);
    tsr_vi_store(square->indices[0][1], top_left + across);
    tsr_vi_store(square->indices[1][0], bottom_right - across);
    tsr_vi_store(square->indices[1][1], bottom_right);
    square->weights = weights_at(at.x, at.y);
}

TSR_INLINE texel_pairs load_row(const uint32_t *texels, const texel_square *square, size_t row)
{
    return load_apart(texels, square->indices[row][0], square->indices[row][1]);
}

TSR_INLINE tsr_vi filter_square(const uint32_t *texels, const texel_square *square)
{
    return filter_pairs(load_row(texels, square, 0), load_row(texels, square, 1), square->weights);
}

#endif
