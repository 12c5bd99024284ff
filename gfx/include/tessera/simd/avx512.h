/* Sixteen lanes. simd/scalar.h has the meanings. Include tessera/simd.h, not this. */
#ifndef TESSERA_SIMD_AVX512_H
#define TESSERA_SIMD_AVX512_H

#include <immintrin.h>

#define TSR_X86(operation) _mm512_##operation
#define TSR_LANE_NUMBERS ((tsr_vi){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
#define TSR_EVERY_LANE ((tsr_vm)0xffff)
#include "wide.h"

typedef __mmask16 tsr_vm;

TSR_INLINE tsr_vm tsr_vf_less(tsr_vf a, tsr_vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

TSR_INLINE tsr_vm tsr_vf_less_equal(tsr_vf a, tsr_vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

TSR_INLINE tsr_vm tsr_vf_equal(tsr_vf a, tsr_vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

TSR_INLINE tsr_vm tsr_vi_less(tsr_vi a, tsr_vi b)
{
    return _mm512_cmpgt_epi32_mask((tsr_raw)b, (tsr_raw)a);
}

TSR_INLINE tsr_vm tsr_vi_less_equal(tsr_vi a, tsr_vi b)
{
    return _mm512_cmple_epi32_mask((tsr_raw)a, (tsr_raw)b);
}

TSR_INLINE tsr_vm tsr_vi_equal(tsr_vi a, tsr_vi b)
{
    return _mm512_cmpeq_epi32_mask((tsr_raw)a, (tsr_raw)b);
}

TSR_INLINE tsr_vf tsr_vf_select(tsr_vm mask, tsr_vf if_true, tsr_vf if_false)
{
    return _mm512_mask_mov_ps(if_false, mask, if_true);
}

TSR_INLINE tsr_vi tsr_vi_select(tsr_vm mask, tsr_vi if_true, tsr_vi if_false)
{
    return (tsr_vi)_mm512_mask_mov_epi32((tsr_raw)if_false, mask, (tsr_raw)if_true);
}

TSR_INLINE tsr_vf tsr_vf_else_nan(tsr_vm mask, tsr_vf a)
{
    return tsr_vf_select(mask, a, (tsr_vf)tsr_vi_splat(-1));
}

TSR_INLINE uint32_t tsr_mask_bits(tsr_vm mask)
{
    return mask;
}

TSR_INLINE tsr_vm tsr_mask_from_bits(uint32_t bits, size_t first)
{
    return (tsr_vm)(bits >> first);
}

/*
 * Bochs 2.7 takes a gather for an invalid opcode if its indices are in registers 16 to 31. The
 * intrinsics may put them there, and the constraint "x" may not.
 */
TSR_INLINE tsr_vi tsr_gather(const void *words, tsr_vi index)
{
    tsr_vi gathered = {0};
    __mmask16 pending = 0xffff;
    __asm__("vpgatherdd (%2,%3,4), %0%{%1%}"
            : "+&v"(gathered), "+Yk"(pending)
            : "r"(words), "x"(index)
            : "memory");
    return gathered;
}

TSR_INLINE tsr_vf tsr_load_four_quads(const float *a, const float *b, const float *c,
                                      const float *d)
{
    tsr_vf quads = _mm512_castps128_ps512(_mm_loadu_ps(a));
    quads = _mm512_insertf32x4(quads, _mm_loadu_ps(b), 1);
    quads = _mm512_insertf32x4(quads, _mm_loadu_ps(c), 2);
    return _mm512_insertf32x4(quads, _mm_loadu_ps(d), 3);
}

#define TSR_LOAD_ROWS(at, columns)                                                      \
    tsr_transpose((const tsr_vf[4]){tsr_load_four_quads(at(0), at(4), at(8), at(12)),   \
                                    tsr_load_four_quads(at(1), at(5), at(9), at(13)),   \
                                    tsr_load_four_quads(at(2), at(6), at(10), at(14)),  \
                                    tsr_load_four_quads(at(3), at(7), at(11), at(15))}, \
                  columns)

TSR_INLINE void tsr_store_rows(float *base, size_t stride, const tsr_vf columns[4])
{
    tsr_vf rows[4];
    tsr_transpose(columns, rows);
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        _mm_storeu_ps(base + i * stride, _mm512_castps512_ps128(rows[i]));
        _mm_storeu_ps(base + (i + 4) * stride, _mm512_extractf32x4_ps(rows[i], 1));
        _mm_storeu_ps(base + (i + 8) * stride, _mm512_extractf32x4_ps(rows[i], 2));
        _mm_storeu_ps(base + (i + 12) * stride, _mm512_extractf32x4_ps(rows[i], 3));
    }
}

TSR_INLINE tsr_vi tsr_load_quads(const void *words, size_t stride)
{
    const float *a = words;
    return (tsr_vi)tsr_load_four_quads(a, a + stride, a + 2 * stride, a + 3 * stride);
}

/* Compressing in a register and then storing is far quicker on Zen 4 than compressing to memory. */
TSR_INLINE uint32_t tsr_store_selected(uint32_t *words, uint32_t bits, tsr_vi a)
{
    _mm512_storeu_si512(words, _mm512_maskz_compress_epi32((tsr_vm)bits, (tsr_raw)a));
    return (uint32_t)__builtin_popcount(bits & 0xffff);
}

TSR_INLINE float tsr_vf_lowest(tsr_vf a)
{
    return _mm512_reduce_min_ps(a);
}

TSR_INLINE float tsr_vf_highest(tsr_vf a)
{
    return _mm512_reduce_max_ps(a);
}

#endif
