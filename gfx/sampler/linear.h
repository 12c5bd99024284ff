/*
 * The bilinear filter in linear light. Decoding four texels would cost more than all else in it.
 * But the result lies near the root of their mean square, and nearer still a little beyond it, away
 * from their plain mean. That is exact for equal texels, and at worst 8 levels off, beside black.
 */
#ifndef GFX_SAMPLER_LINEAR_H
#define GFX_SAMPLER_LINEAR_H

#include "bilinear.h"

#define BEYOND_ROOT_MEAN_SQUARE 0.15f

typedef struct channel_squares {
    tsr_vi rb, ag;
} channel_squares;

TSR_INLINE tsr_vi texel_of(texel_pairs pairs, bool right)
{
#if TSR_LANES < 8
    return right ? pairs.right : pairs.left;
#elif TSR_LANES == 8
    return (tsr_vi)(right ? _mm256_shuffle_ps((__m256)pairs.first, (__m256)pairs.second, 0xdd)
                          : _mm256_shuffle_ps((__m256)pairs.first, (__m256)pairs.second, 0x88));
#else
    return (tsr_vi)(right ? _mm512_shuffle_ps((__m512)pairs.first, (__m512)pairs.second, 0xdd)
                          : _mm512_shuffle_ps((__m512)pairs.first, (__m512)pairs.second, 0x88));
#endif
}

/* Each half of `weight` is the texel's share of 2^16. Products round down, and so does the sum. */
TSR_INLINE void add_squares(channel_squares *sum, tsr_vi texel, tsr_vi weight)
{
    const tsr_vi rb = texel & 0x00ff00ff, ag = tsr_halves_high_bytes(texel);
    sum->rb = tsr_halves_add(sum->rb, tsr_halves_mul_high(tsr_halves_mul(rb, rb), weight));
    sum->ag = tsr_halves_add(sum->ag, tsr_halves_mul_high(tsr_halves_mul(ag, ag), weight));
}

TSR_INLINE tsr_vi brightened(tsr_vi mean, tsr_vi mean_square)
{
    const tsr_vf excess = tsr_vf_sqrt(tsr_to_vf(mean_square & 0xffff)) - tsr_to_vf(mean & 0xff);
    return (mean & 0xff) +
           tsr_round_to_vi(tsr_vf_max(excess, tsr_vf_splat(0)) * (1 + BEYOND_ROOT_MEAN_SQUARE));
}

TSR_INLINE tsr_vi filter_pairs_as_light(texel_pairs top, texel_pairs bottom, tsr_vi weights)
{
    const tsr_vi mean = filter_pairs(top, bottom, weights);
    const tsr_vi right = tsr_halves_high_twice((0 - (weights >> 8)) << 25);
    const tsr_vi down = tsr_halves_high_twice(weights << 1 & ~0x1ffff);
    channel_squares sum = {tsr_vi_splat(0), tsr_vi_splat(0)};
    add_squares(&sum, texel_of(top, false), tsr_halves_mul_high(~right, ~down));
    add_squares(&sum, texel_of(top, true), tsr_halves_mul_high(right, ~down));
    add_squares(&sum, texel_of(bottom, false), tsr_halves_mul_high(~right, down));
    add_squares(&sum, texel_of(bottom, true), tsr_halves_mul_high(right, down));
    return tsr_pack_bytes(brightened(mean, sum.rb), brightened(mean >> 8, sum.ag),
                          brightened(mean >> 16, sum.rb >> 16), tsr_vi_shift_right(mean, 24));
}

#endif
