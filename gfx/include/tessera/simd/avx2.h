/* Eight lanes. simd/scalar.h has the meanings. Include tessera/simd.h, not this. */
#ifndef TESSERA_SIMD_AVX2_H
#define TESSERA_SIMD_AVX2_H

#include <immintrin.h>

#define TSR_X86(operation) _mm256_##operation
#define TSR_LANE_NUMBERS ((tsr_vi){0, 1, 2, 3, 4, 5, 6, 7})
#include "wide.h"

#define TSR_LOAD_ROWS(at, columns)                                                             \
    tsr_transpose(                                                                             \
        (const tsr_vf[4]){_mm256_loadu2_m128(at(4), at(0)), _mm256_loadu2_m128(at(5), at(1)),  \
                          _mm256_loadu2_m128(at(6), at(2)), _mm256_loadu2_m128(at(7), at(3))}, \
        columns)

TSR_INLINE void tsr_store_rows(float *base, size_t stride, const tsr_vf columns[4])
{
    tsr_vf rows[4];
    tsr_transpose(columns, rows);
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        _mm256_storeu2_m128(base + (i + 4) * stride, base + i * stride, rows[i]);
}

TSR_INLINE tsr_vi tsr_load_quads(const void *words, size_t stride)
{
    const float *first = words;
    return (tsr_vi)_mm256_loadu2_m128(first + stride, first);
}

/* For each set of lanes, their numbers in order, a nibble each. */
extern const uint32_t tsr_selected_lanes[256];

TSR_INLINE uint32_t tsr_store_selected(uint32_t *words, uint32_t bits, tsr_vi a)
{
    tsr_vi lanes = tsr_vi_splat((int32_t)tsr_selected_lanes[bits & 0xff]) >> (4 * TSR_LANE_NUMBERS);
    _mm256_storeu_si256((__m256i_u *)words,
                        _mm256_permutevar8x32_epi32((tsr_raw)a, (tsr_raw)lanes));
    return (uint32_t)__builtin_popcount(bits & 0xff);
}

TSR_INLINE float tsr_vf_lowest(tsr_vf a)
{
    return tsr_lowest_of_four(_mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)));
}

TSR_INLINE float tsr_vf_highest(tsr_vf a)
{
    return tsr_highest_of_four(_mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)));
}

#endif
