/* One lane: the definition of every vector primitive. Include tessera/simd.h, not this. */
#ifndef TESSERA_SIMD_SCALAR_H
#define TESSERA_SIMD_SCALAR_H

#include <xmmintrin.h>

#define TSR_LANE_NUMBERS 0
#define TSR_EVERY_LANE (-1)

typedef float tsr_vf;
typedef int32_t tsr_vi;
typedef int32_t tsr_vm; /* 0 or -1. */

/* ---- Conversion ---- */

TSR_INLINE tsr_vf tsr_vf_splat(float value)
{
    return value;
}

TSR_INLINE tsr_vi tsr_vi_splat(int32_t value)
{
    return value;
}

TSR_INLINE tsr_vi tsr_bits_of(tsr_vf a)
{
    tsr_vi bits;
    __builtin_memcpy(&bits, &a, sizeof bits);
    return bits;
}

TSR_INLINE tsr_vf tsr_bits_as_vf(tsr_vi bits)
{
    tsr_vf a;
    __builtin_memcpy(&a, &bits, sizeof a);
    return a;
}

TSR_INLINE tsr_vf tsr_to_vf(tsr_vi a)
{
    return (float)a;
}

/* Halves round to even. NaN, and whatever does not fit, becomes INT32_MIN. */
TSR_INLINE tsr_vi tsr_round_to_vi(tsr_vf a)
{
    return _mm_cvtss_si32(_mm_set_ss(a));
}

/* ---- Arithmetic. With a NaN or equal operands, min and max return `b`. ---- */

TSR_INLINE tsr_vf tsr_vf_min(tsr_vf a, tsr_vf b)
{
    return a < b ? a : b;
}

TSR_INLINE tsr_vf tsr_vf_max(tsr_vf a, tsr_vf b)
{
    return a > b ? a : b;
}

TSR_INLINE tsr_vf tsr_vf_sqrt(tsr_vf a)
{
    return _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(a)));
}

TSR_INLINE tsr_vi tsr_vi_min(tsr_vi a, tsr_vi b)
{
    return a < b ? a : b;
}

TSR_INLINE tsr_vi tsr_vi_max(tsr_vi a, tsr_vi b)
{
    return a > b ? a : b;
}

/* Shifts zeros in. */
TSR_INLINE tsr_vi tsr_vi_shift_right(tsr_vi a, int bits)
{
    return (int32_t)((uint32_t)a >> bits);
}

/* ---- Masks. Every comparison with a NaN is false. ---- */

TSR_INLINE tsr_vm tsr_vf_less(tsr_vf a, tsr_vf b)
{
    return -(a < b);
}

TSR_INLINE tsr_vm tsr_vf_less_equal(tsr_vf a, tsr_vf b)
{
    return -(a <= b);
}

TSR_INLINE tsr_vm tsr_vf_equal(tsr_vf a, tsr_vf b)
{
    return -(a == b);
}

TSR_INLINE tsr_vm tsr_vi_less(tsr_vi a, tsr_vi b)
{
    return -(a < b);
}

TSR_INLINE tsr_vm tsr_vi_less_equal(tsr_vi a, tsr_vi b)
{
    return ~tsr_vi_less(b, a);
}

TSR_INLINE tsr_vm tsr_vi_equal(tsr_vi a, tsr_vi b)
{
    return -(a == b);
}

TSR_INLINE tsr_vf tsr_vf_select(tsr_vm mask, tsr_vf if_true, tsr_vf if_false)
{
    return mask ? if_true : if_false;
}

TSR_INLINE tsr_vi tsr_vi_select(tsr_vm mask, tsr_vi if_true, tsr_vi if_false)
{
    return mask ? if_true : if_false;
}

/* `a` in the mask's lanes. The NaN in the others fails every comparison, and loses min and max. */
TSR_INLINE tsr_vf tsr_vf_else_nan(tsr_vm mask, tsr_vf a)
{
    return tsr_vf_select(mask, a, tsr_bits_as_vf(-1));
}

/* Lane n is bit n. */
TSR_INLINE uint32_t tsr_mask_bits(tsr_vm mask)
{
    return (uint32_t)mask & 1;
}

/* Lane n is bit first + n. */
TSR_INLINE tsr_vm tsr_mask_from_bits(uint32_t bits, size_t first)
{
    return -(int32_t)((bits >> first) & 1);
}

/* ---- A lane as two signed 16-bit halves ---- */

TSR_INLINE tsr_vi tsr_halves(int32_t low, int32_t high)
{
    return (int32_t)(((uint32_t)low & 0xffff) | (uint32_t)high << 16);
}

TSR_INLINE tsr_vi tsr_halves_add(tsr_vi a, tsr_vi b)
{
    return tsr_halves((int16_t)a + (int16_t)b, (a >> 16) + (b >> 16));
}

TSR_INLINE tsr_vi tsr_halves_sub(tsr_vi a, tsr_vi b)
{
    return tsr_halves((int16_t)a - (int16_t)b, (a >> 16) - (b >> 16));
}

TSR_INLINE tsr_vi tsr_halves_mul(tsr_vi a, tsr_vi b)
{
    return tsr_halves((int16_t)a * (int16_t)b, (a >> 16) * (b >> 16));
}

/* The upper 16 bits of each product, with the halves taken as unsigned. */
TSR_INLINE tsr_vi tsr_halves_mul_high(tsr_vi a, tsr_vi b)
{
    const uint32_t x = (uint32_t)a, y = (uint32_t)b;
    return (int32_t)((x & 0xffff) * (y & 0xffff) >> 16 | ((x >> 16) * (y >> 16) & 0xffff0000));
}

/* The high half, in both. */
TSR_INLINE tsr_vi tsr_halves_high_twice(tsr_vi a)
{
    return tsr_halves(a >> 16, a >> 16);
}

/* Each half's upper byte. */
TSR_INLINE tsr_vi tsr_halves_high_bytes(tsr_vi a)
{
    return (a >> 8) & 0x00ff00ff;
}

/* low x low + high x high, in 32 bits. */
TSR_INLINE tsr_vi tsr_halves_dot(tsr_vi a, tsr_vi b)
{
    return (int16_t)a * (int16_t)b + (a >> 16) * (b >> 16);
}

/* Four bytes, lowest first, each clamped to 0..255. */
TSR_INLINE tsr_vi tsr_pack_bytes(tsr_vi b0, tsr_vi b1, tsr_vi b2, tsr_vi b3)
{
    tsr_vi bytes[4] = {b0, b1, b2, b3};
    uint32_t packed = 0;
    TSR_UNROLL
    for (int i = 0; i < 4; i++)
        packed |= (uint32_t)tsr_vi_min(tsr_vi_max(bytes[i], 0), 255) << (8 * i);
    return (int32_t)packed;
}

/* ---- Memory. Indices count 32-bit words. ---- */

TSR_INLINE tsr_vi tsr_gather(const void *words, tsr_vi index)
{
    tsr_vi value;
    __builtin_memcpy(&value, (const int32_t *)words + index, sizeof value);
    return value;
}

/*
 * Lane n of columns[c] is at(n)[c], where `at` is a macro. An array of addresses would make shaders
 * five times slower to compile.
 */
#define TSR_LOAD_ROWS(at, columns)                                              \
    ((columns)[0] = at(0)[0], (columns)[1] = at(0)[1], (columns)[2] = at(0)[2], \
     (columns)[3] = at(0)[3])

/* base[n x stride + c] becomes lane n of columns[c]. */
TSR_INLINE void tsr_store_rows(float *base, size_t stride, const tsr_vf columns[4])
{
    (void)stride;
    TSR_UNROLL
    for (size_t c = 0; c < 4; c++)
        base[c] = columns[c];
}

/* Each run of four lanes comes from `stride` words after the last. */
TSR_INLINE tsr_vi tsr_load_quads(const void *words, size_t stride)
{
    (void)stride;
    return tsr_gather(words, 0);
}

/* Stores the lanes whose bits are set, closed up, and counts them. It may write a whole vector. */
TSR_INLINE uint32_t tsr_store_selected(uint32_t *words, uint32_t bits, tsr_vi a)
{
    words[0] = (uint32_t)a;
    return bits & 1;
}

/* ---- Across lanes, for values that are not NaN ---- */

TSR_INLINE float tsr_vf_lowest(tsr_vf a)
{
    return a;
}

TSR_INLINE float tsr_vf_highest(tsr_vf a)
{
    return a;
}

#endif
