/* Four lanes. simd/scalar.h has the meanings. Include tessera/simd.h, not this. */
#ifndef TESSERA_SIMD_SSE2_H
#define TESSERA_SIMD_SSE2_H

#include <emmintrin.h>

#define TSR_X86(operation) _mm_##operation
#define TSR_LANE_NUMBERS ((tsr_vi){0, 1, 2, 3})
#include "wide.h"

TSR_INLINE tsr_vi tsr_vi_min(tsr_vi a, tsr_vi b)
{
    return tsr_vi_select(tsr_vi_less(a, b), a, b);
}

TSR_INLINE tsr_vi tsr_vi_max(tsr_vi a, tsr_vi b)
{
    return tsr_vi_select(tsr_vi_less(b, a), a, b);
}

TSR_INLINE tsr_vi tsr_pack_bytes(tsr_vi b0, tsr_vi b1, tsr_vi b2, tsr_vi b3)
{
    tsr_vi even = TSR_X86_2(packs_epi32, b0, b2);
    tsr_vi odd = TSR_X86_2(packs_epi32, b1, b3);
    tsr_vi low = TSR_X86_2(unpacklo_epi16, even, odd);
    tsr_vi high = TSR_X86_2(unpackhi_epi16, even, odd);
    return TSR_X86_2(packus_epi16, TSR_X86_2(unpacklo_epi32, low, high),
                     TSR_X86_2(unpackhi_epi32, low, high));
}

#define TSR_LOAD_ROWS(at, columns)                                                                 \
    tsr_transpose((const tsr_vf[4]){_mm_loadu_ps(at(0)), _mm_loadu_ps(at(1)), _mm_loadu_ps(at(2)), \
                                    _mm_loadu_ps(at(3))},                                          \
                  columns)

TSR_INLINE void tsr_store_rows(float *base, size_t stride, const tsr_vf columns[4])
{
    tsr_vf rows[4];
    tsr_transpose(columns, rows);
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        _mm_storeu_ps(base + i * stride, rows[i]);
}

TSR_INLINE tsr_vi tsr_load_quads(const void *words, size_t stride)
{
    (void)stride;
    return (tsr_vi)_mm_loadu_si128(words);
}

TSR_INLINE uint32_t tsr_store_selected(uint32_t *words, uint32_t bits, tsr_vi a)
{
    uint32_t count = 0;
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane++) {
        words[count] = (uint32_t)a[lane];
        count += (bits >> lane) & 1;
    }
    return count;
}

TSR_INLINE float tsr_vf_lowest(tsr_vf a)
{
    return tsr_lowest_of_four(a);
}

TSR_INLINE float tsr_vf_highest(tsr_vf a)
{
    return tsr_highest_of_four(a);
}

#endif
