/*
 * The bilinear filter of four texels. It mixes across by a weight of 7 bits, then down by one of
 * 15, and rounds once. AVX2 and AVX-512 can multiply neighbouring bytes and add them in one
 * instruction, so they keep the two texels of a row side by side. The others work on two channels
 * in each lane. Both give the same bits.
 */
#ifndef GFX_SAMPLER_BILINEAR_H
#define GFX_SAMPLER_BILINEAR_H

#include <tessera/simd.h>

/* Positions in a level have 16 fraction bits, and count from the first texel's centre. */
#define TEXEL_BITS 16
#define HALF_TEXEL (1 << 15)

/* Added to x, it makes the weight across the nearest one, and not the one below. */
#define ROUND_ACROSS (1 << 8)

/* The high halves of `low` and `high`, as the low and high halves of one lane. */
TSR_INLINE tsr_vi high_halves(tsr_vi low, tsr_vi high)
{
#if TSR_LANES == 8
    return (tsr_vi)_mm256_blend_epi16((tsr_raw)tsr_vi_shift_right(low, 16), (tsr_raw)high, 0xaa);
#else
    return tsr_vi_shift_right(low, 16) | (high & ~0xffff);
#endif
}

/* All ones in each half where a is less than b. */
TSR_INLINE tsr_vi halves_less(tsr_vi a, tsr_vi b)
{
#if TSR_LANES == 1
    return tsr_halves(-((int16_t)a < (int16_t)b), -(a >> 16 < b >> 16));
#elif TSR_LANES == 16
    return (tsr_vi)_mm512_movm_epi16(_mm512_cmpgt_epi16_mask((tsr_raw)b, (tsr_raw)a));
#else
    return TSR_X86_2(cmpgt_epi16, b, a);
#endif
}

/*
 * The high half is the lower row's share, of 2^15. The low half has the left and right texels'
 * shares as two bytes, negated because a signed byte holds -128 but not 128.
 */
TSR_INLINE tsr_vi weights_at(tsr_vi x, tsr_vi y)
{
#if TSR_LANES == 8
    const tsr_vi fractions = (tsr_vi)_mm256_blend_epi16((tsr_raw)x, (tsr_raw)(y << 16), 0xaa);
#else
    const tsr_vi fractions = (x & 0xffff) | y << 16;
#endif
    const tsr_vi to_7_and_15_bits = tsr_vi_splat(INT32_MIN | 128);
    const tsr_vi shares = tsr_halves_mul_high(fractions, to_7_and_15_bits);

    /* The low half becomes 128 + share - 256 share, whose bytes are share - 128 and -share. */
    return tsr_halves_add(tsr_halves_mul(shares, tsr_vi_splat(0x0001ff01)), tsr_vi_splat(128));
}

#if TSR_LANES < 8

/* The left and right texels of one row. */
typedef struct texel_pairs {
    tsr_vi left, right;
} texel_pairs;

TSR_INLINE texel_pairs make_pairs(tsr_vi left, tsr_vi right)
{
    return (texel_pairs){left, right};
}

/* round(a x b / 2^15), in each half. */
TSR_INLINE tsr_vi halves_mul_rounded(tsr_vi a, tsr_vi b)
{
#if TSR_LANES == 1
    return tsr_halves(((int16_t)a * (int16_t)b + 0x4000) >> 15,
                      ((a >> 16) * (b >> 16) + 0x4000) >> 15);
#else
    const __m128i high = _mm_mulhi_epi16((tsr_raw)a, (tsr_raw)b);
    const __m128i low = _mm_srli_epi16(_mm_mullo_epi16((tsr_raw)a, (tsr_raw)b), 14);
    return (tsr_vi)_mm_add_epi16(_mm_add_epi16(high, high),
                                 _mm_avg_epu16(low, _mm_setzero_si128()));
#endif
}

/* Two channels. Each share is in both halves of its lane. */
TSR_INLINE tsr_vi filter_halves(const tsr_vi texels[4], tsr_vi left, tsr_vi right, tsr_vi down)
{
    const tsr_vi top =
        tsr_halves_add(tsr_halves_mul(texels[0], left), tsr_halves_mul(texels[1], right));
    const tsr_vi bottom =
        tsr_halves_add(tsr_halves_mul(texels[2], left), tsr_halves_mul(texels[3], right));
    const tsr_vi mixed = tsr_halves_add(top, halves_mul_rounded(tsr_halves_sub(bottom, top), down));
    const tsr_vi rounded = tsr_halves_sub(tsr_vi_splat(0x00400040), mixed);
    return tsr_halves_add(rounded, rounded); /* The result is in each half's high byte. */
}

TSR_INLINE tsr_vi filter_pairs(texel_pairs top, texel_pairs bottom, tsr_vi weights)
{
    const int32_t low = 0x00ff00ff;
    const tsr_vi left = tsr_halves_high_twice((weights << 24) >> 8),
                 down = tsr_halves_high_twice(weights);
    const tsr_vi right = tsr_halves_sub(tsr_vi_splat(~0x007f007f), left);
    const tsr_vi rb[4] = {top.left & low, top.right & low, bottom.left & low, bottom.right & low};
    const tsr_vi ag[4] = {tsr_halves_high_bytes(top.left), tsr_halves_high_bytes(top.right),
                          tsr_halves_high_bytes(bottom.left), tsr_halves_high_bytes(bottom.right)};
    return tsr_halves_high_bytes(filter_halves(rb, left, right, down)) |
           (filter_halves(ag, left, right, down) & ~low);
}

#else

/* The left and right texels of one row: for the first two lanes of every four, then the others. */
typedef struct texel_pairs {
    tsr_vi first, second;
} texel_pairs;

TSR_INLINE texel_pairs make_pairs(tsr_vi left, tsr_vi right)
{
    return (texel_pairs){TSR_X86_2(unpacklo_epi32, left, right),
                         TSR_X86_2(unpackhi_epi32, left, right)};
}

/* Rearranges the bytes of every four lanes alike. Each argument names the bytes of one lane. */
TSR_INLINE tsr_vi shuffle_bytes(tsr_vi bytes, int32_t a, int32_t b, int32_t c, int32_t d)
{
#if TSR_LANES == 8
    return TSR_X86_2(shuffle_epi8, bytes, ((tsr_vi){a, b, c, d, a, b, c, d}));
#else
    return TSR_X86_2(shuffle_epi8, bytes,
                     ((tsr_vi){a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d}));
#endif
}

/* Two pixels in every four lanes, with 16 bits a channel. `byte` is where their weights begin. */
TSR_INLINE tsr_vi filter_two(tsr_vi top, tsr_vi bottom, tsr_vi weights, int32_t byte)
{
    const int32_t first = 0x01000100 + byte * 0x01010101, second = first + 0x04040404,
                  high = 0x02020202;
    const tsr_vi across = shuffle_bytes(weights, first, first, second, second);
    const tsr_vi down =
        shuffle_bytes(weights, first + high, first + high, second + high, second + high);
    top = TSR_X86_2(maddubs_epi16,
                    shuffle_bytes(top, 0x05010400, 0x07030602, 0x0d090c08, 0x0f0b0e0a), across);
    bottom =
        TSR_X86_2(maddubs_epi16,
                  shuffle_bytes(bottom, 0x05010400, 0x07030602, 0x0d090c08, 0x0f0b0e0a), across);
    const tsr_vi mixed =
        tsr_halves_add(top, TSR_X86_2(mulhrs_epi16, tsr_halves_sub(bottom, top), down));
    return TSR_X86_2(mulhrs_epi16, mixed, tsr_vi_splat(~0x00ff00ff)); /* Divides by -128. */
}

TSR_INLINE tsr_vi filter_pairs(texel_pairs top, texel_pairs bottom, tsr_vi weights)
{
    return TSR_X86_2(packus_epi16, filter_two(top.first, bottom.first, weights, 0),
                     filter_two(top.second, bottom.second, weights, 8));
}

#endif

#if TSR_LANES > 1

TSR_INLINE __m128 load_two_pairs(const uint32_t *texels, const uint32_t *index)
{
    const __m128 low = (__m128)_mm_loadl_epi64((const __m128i_u *)(texels + index[0]));
    return _mm_loadh_pi(low, (const __m64 *)(texels + index[1]));
}

#endif

#if TSR_LANES >= 8

/* The pairs of two lanes in every four. Gathers are slower than these plain loads on most CPUs. */
TSR_INLINE tsr_vi load_alternate_pairs(const uint32_t *texels, const uint32_t *index)
{
#if TSR_LANES == 8
    return (tsr_vi)_mm256_set_m128(load_two_pairs(texels, index + 4),
                                   load_two_pairs(texels, index));
#else
    tsr_vf pairs = _mm512_castps128_ps512(load_two_pairs(texels, index));
    pairs = _mm512_insertf32x4(pairs, load_two_pairs(texels, index + 4), 1);
    pairs = _mm512_insertf32x4(pairs, load_two_pairs(texels, index + 8), 2);
    return (tsr_vi)_mm512_insertf32x4(pairs, load_two_pairs(texels, index + 12), 3);
#endif
}

#endif

TSR_INLINE tsr_vi load_texels(const uint32_t *texels, const uint32_t *index)
{
#if TSR_LANES == 8
    /* A broadcast is only a load, and any port can blend. Inserting would take the shuffler. */
#define TEXEL(lane) _mm256_broadcast_ss((const float *)texels + index[lane])
#define TWO(lane) _mm256_blend_ps(TEXEL(lane), TEXEL((lane) + 1), 0xaa)
    return (tsr_vi)_mm256_blend_ps(_mm256_blend_ps(TWO(0), TWO(2), 0xcc),
                                   _mm256_blend_ps(TWO(4), TWO(6), 0xcc), 0xf0);
#undef TWO
#undef TEXEL
#else
    return tsr_gather(texels, tsr_vi_load(index));
#endif
}

TSR_INLINE texel_pairs load_apart(const uint32_t *texels, const uint32_t *left,
                                  const uint32_t *right)
{
    return make_pairs(load_texels(texels, left), load_texels(texels, right));
}

/* The texel at each lane's index, and the next. */
TSR_INLINE texel_pairs load_pairs(const uint32_t *texels, const uint32_t *index)
{
#if TSR_LANES == 1
    return (texel_pairs){(int32_t)texels[*index], (int32_t)texels[*index + 1]};
#elif TSR_LANES == 4
    const __m128 low = load_two_pairs(texels, index), high = load_two_pairs(texels, index + 2);
    return (texel_pairs){(tsr_vi)_mm_shuffle_ps(low, high, 0x88),
                         (tsr_vi)_mm_shuffle_ps(low, high, 0xdd)};
#else
    return (texel_pairs){load_alternate_pairs(texels, index),
                         load_alternate_pairs(texels, index + 2)};
#endif
}

#endif
