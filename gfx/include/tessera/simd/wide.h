/* What SSE2, AVX2 and AVX-512 spell alike but for a prefix. simd/scalar.h has the meanings. */
#ifndef TESSERA_SIMD_WIDE_H
#define TESSERA_SIMD_WIDE_H

typedef float tsr_vf __attribute__((vector_size(4 * TSR_LANES)));
typedef int32_t tsr_vi __attribute__((vector_size(4 * TSR_LANES)));
typedef long long tsr_raw __attribute__((vector_size(4 * TSR_LANES))); /* The intrinsics' type. */

#define TSR_X86_2(operation, a, b) ((tsr_vi)TSR_X86(operation)((tsr_raw)(a), (tsr_raw)(b)))

TSR_INLINE tsr_vf tsr_vf_splat(float value)
{
    return TSR_X86(set1_ps)(value);
}

TSR_INLINE tsr_vi tsr_vi_splat(int32_t value)
{
    return (tsr_vi)TSR_X86(set1_epi32)(value);
}

TSR_INLINE tsr_vi tsr_bits_of(tsr_vf a)
{
    return (tsr_vi)a;
}

TSR_INLINE tsr_vf tsr_bits_as_vf(tsr_vi bits)
{
    return (tsr_vf)bits;
}

TSR_INLINE tsr_vf tsr_to_vf(tsr_vi a)
{
    return TSR_X86(cvtepi32_ps)((tsr_raw)a);
}

TSR_INLINE tsr_vi tsr_round_to_vi(tsr_vf a)
{
    return (tsr_vi)TSR_X86(cvtps_epi32)(a);
}

TSR_INLINE tsr_vf tsr_vf_min(tsr_vf a, tsr_vf b)
{
    return TSR_X86(min_ps)(a, b);
}

TSR_INLINE tsr_vf tsr_vf_max(tsr_vf a, tsr_vf b)
{
    return TSR_X86(max_ps)(a, b);
}

TSR_INLINE tsr_vf tsr_vf_sqrt(tsr_vf a)
{
    return TSR_X86(sqrt_ps)(a);
}

TSR_INLINE tsr_vi tsr_vi_shift_right(tsr_vi a, int bits)
{
    return (tsr_vi)TSR_X86(srli_epi32)((tsr_raw)a, bits);
}

TSR_INLINE tsr_vi tsr_halves_add(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(add_epi16, a, b);
}

TSR_INLINE tsr_vi tsr_halves_sub(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(sub_epi16, a, b);
}

TSR_INLINE tsr_vi tsr_halves_mul(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(mullo_epi16, a, b);
}

TSR_INLINE tsr_vi tsr_halves_mul_high(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(mulhi_epu16, a, b);
}

TSR_INLINE tsr_vi tsr_halves_high_twice(tsr_vi a)
{
    return (tsr_vi)TSR_X86(shufflehi_epi16)(TSR_X86(shufflelo_epi16)((tsr_raw)a, 0xf5), 0xf5);
}

TSR_INLINE tsr_vi tsr_halves_high_bytes(tsr_vi a)
{
    return (tsr_vi)TSR_X86(srli_epi16)((tsr_raw)a, 8);
}

TSR_INLINE tsr_vi tsr_halves_dot(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(madd_epi16, a, b);
}

/* Transposes the 4x4 matrix in each 128-bit part. */
TSR_INLINE void tsr_transpose(const tsr_vf in[4], tsr_vf out[4])
{
    tsr_vf low01 = TSR_X86(shuffle_ps)(in[0], in[1], 0x44);
    tsr_vf low23 = TSR_X86(shuffle_ps)(in[2], in[3], 0x44);
    tsr_vf high01 = TSR_X86(shuffle_ps)(in[0], in[1], 0xee);
    tsr_vf high23 = TSR_X86(shuffle_ps)(in[2], in[3], 0xee);
    out[0] = TSR_X86(shuffle_ps)(low01, low23, 0x88);
    out[1] = TSR_X86(shuffle_ps)(low01, low23, 0xdd);
    out[2] = TSR_X86(shuffle_ps)(high01, high23, 0x88);
    out[3] = TSR_X86(shuffle_ps)(high01, high23, 0xdd);
}

/* One of min_ps and max_ps, applied across four lanes. */
#define TSR_FOLD_FOUR(name, operation)                   \
    TSR_INLINE float name(__m128 a)                      \
    {                                                    \
        a = operation(a, _mm_movehl_ps(a, a));           \
        return operation(a, _mm_shuffle_ps(a, a, 1))[0]; \
    }

TSR_FOLD_FOUR(tsr_lowest_of_four, _mm_min_ps)
TSR_FOLD_FOUR(tsr_highest_of_four, _mm_max_ps)

#if TSR_LANES < 16 /* Without mask registers, a mask is a vector of 0 and -1. */

typedef tsr_vi tsr_vm;

#define TSR_EVERY_LANE tsr_vi_splat(-1)

/* With C's operators, GCC turns the logic on masks into blends, which take longer. */
#if TSR_LANES == 8
#define TSR_COMPARE(a, b, name, predicate) ((tsr_vm)_mm256_cmp_ps(a, b, predicate))
#else
#define TSR_COMPARE(a, b, name, predicate) ((tsr_vm)_mm_cmp##name##_ps(a, b))
#endif

TSR_INLINE tsr_vm tsr_vf_less(tsr_vf a, tsr_vf b)
{
    return TSR_COMPARE(a, b, lt, _CMP_LT_OQ);
}

TSR_INLINE tsr_vm tsr_vf_less_equal(tsr_vf a, tsr_vf b)
{
    return TSR_COMPARE(a, b, le, _CMP_LE_OQ);
}

TSR_INLINE tsr_vm tsr_vf_equal(tsr_vf a, tsr_vf b)
{
    return TSR_COMPARE(a, b, eq, _CMP_EQ_OQ);
}

TSR_INLINE tsr_vm tsr_vi_less(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(cmpgt_epi32, b, a);
}

TSR_INLINE tsr_vm tsr_vi_equal(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(cmpeq_epi32, a, b);
}

TSR_INLINE tsr_vm tsr_vi_less_equal(tsr_vi a, tsr_vi b)
{
    return ~tsr_vi_less(b, a);
}

TSR_INLINE tsr_vi tsr_vi_select(tsr_vm mask, tsr_vi if_true, tsr_vi if_false)
{
#if TSR_LANES == 8
    /* GCC 12 puts a needless comparison before the intrinsic. */
    tsr_vi chosen;
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(chosen) : "x"(if_false), "x"(if_true), "x"(mask));
    return chosen;
#else
    return (mask & if_true) | (~mask & if_false);
#endif
}

TSR_INLINE tsr_vf tsr_vf_else_nan(tsr_vm mask, tsr_vf a)
{
    return TSR_X86(or_ps)(a, (tsr_vf)~mask); /* With the operator, GCC makes a slower blend. */
}

TSR_INLINE tsr_vf tsr_vf_select(tsr_vm mask, tsr_vf if_true, tsr_vf if_false)
{
    return (tsr_vf)tsr_vi_select(mask, (tsr_vi)if_true, (tsr_vi)if_false);
}

TSR_INLINE uint32_t tsr_mask_bits(tsr_vm mask)
{
    return (uint32_t)TSR_X86(movemask_ps)((tsr_vf)mask);
}

TSR_INLINE tsr_vm tsr_mask_from_bits(uint32_t bits, size_t first)
{
    const tsr_vi lane_bits = (tsr_vi_splat(1) << TSR_LANE_NUMBERS) << (int32_t)first;
    return tsr_vi_equal(tsr_vi_splat((int32_t)bits) & lane_bits, lane_bits);
}

/* Plain loads: before AVX-512, gather instructions are slower than these on most CPUs. */
TSR_INLINE tsr_vi tsr_gather(const void *words, tsr_vi index)
{
    typedef int32_t __attribute__((may_alias)) word;
    tsr_vi values = {0};
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane++)
        values[lane] = ((const word *)words)[index[lane]];
    return values;
}

#endif

#if TSR_LANES > 4 /* SSE2 lacks these. */

TSR_INLINE tsr_vi tsr_vi_min(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(min_epi32, a, b);
}

TSR_INLINE tsr_vi tsr_vi_max(tsr_vi a, tsr_vi b)
{
    return TSR_X86_2(max_epi32, a, b);
}

/* Packing leaves four of each channel together, and the shuffle deals them out to their pixels. */
TSR_INLINE tsr_vi tsr_pack_bytes(tsr_vi b0, tsr_vi b1, tsr_vi b2, tsr_vi b3)
{
    tsr_vi channels =
        TSR_X86_2(packus_epi16, TSR_X86_2(packs_epi32, b0, b1), TSR_X86_2(packs_epi32, b2, b3));
    return TSR_X86_2(shuffle_epi8, channels, (TSR_LANE_NUMBERS & 3) * 0x01010101 + 0x0c080400);
}

#endif

#endif
