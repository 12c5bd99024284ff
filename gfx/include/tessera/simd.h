/*
 * Vectors of TSR_LANES lanes, whose every operation gives the same bits at every width.
 *
 *   tsr_vf  floats:            + - * /
 *   tsr_vi  32-bit integers:   + - * & | ^ ~ << >>   (wrapping; >> keeps the sign)
 *   tsr_vm  a truth per lane:  & | ^ ~
 *
 * A float or int32_t may stand on either side of an operator. Compare with the functions, never
 * with < or ==. A file that uses this header is compiled once for each width, with
 * -ffp-contract=off -fwrapv and:
 *
 *   -DTSR_LANES=1
 *   -DTSR_LANES=4
 *   -DTSR_LANES=8  -mavx2 -mbmi -mpopcnt
 *   -DTSR_LANES=16 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mpopcnt
 *
 * simd/scalar.h defines what each primitive means.
 */
#ifndef TESSERA_SIMD_H
#define TESSERA_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#error "shaders are C: compile this file as C, and declare its tsr_shader extern \"C\""
#endif

#ifdef __FAST_MATH__
#error "-ffast-math gives each instruction set a different picture"
#endif

#ifndef TSR_LANES
#define TSR_LANES 1
#define TSR_LANES_UNSET
#endif

#define TSR_ALIGNED __attribute__((aligned(64)))

/* Forced inlining is most of the speed, and most of the time that a debugging build would take. */
#if defined(__OPTIMIZE__) && !defined(TSR_QUICK_BUILD)
#define TSR_INLINE static inline __attribute__((always_inline, unused))
#define TSR_UNROLL _Pragma("GCC unroll 20")
#else
#define TSR_INLINE static inline __attribute__((unused))
#define TSR_UNROLL
#endif

/* GCC's intrinsics would otherwise include <stdlib.h>, which a kernel does not have. */
#if !__STDC_HOSTED__ && !defined(_MM_MALLOC_H_INCLUDED)
#define _MM_MALLOC_H_INCLUDED /* NOLINT */
#endif

#if TSR_LANES == 1
#define TSR_PER_SIMD(name) name##_scalar
#include "simd/scalar.h"
#elif TSR_LANES == 4
#define TSR_PER_SIMD(name) name##_sse2
#include "simd/sse2.h"
#elif TSR_LANES == 8
#define TSR_PER_SIMD(name) name##_avx2
#include "simd/avx2.h"
#elif TSR_LANES == 16
#define TSR_PER_SIMD(name) name##_avx512
#include "simd/avx512.h"
#else
#error "TSR_LANES must be 1, 4, 8 or 16"
#endif

/* Of a program's wider compilations, the launcher keeps only what these symbols need. */
#if __has_attribute(externally_visible)
#define TSR_EXPORTED __attribute__((externally_visible))
#else
#define TSR_EXPORTED
#endif

/* After a function's declaration: gives each width's compilation of it a symbol of its own. */
#define TSR_SIMD_SYMBOL(name) __asm__(TSR_QUOTE(TSR_PER_SIMD(name))) TSR_EXPORTED
#define TSR_QUOTE(symbol) TSR_QUOTE_EXPANDED(symbol)
#define TSR_QUOTE_EXPANDED(symbol) #symbol

#define TSR_ALL_LANES ((1U << TSR_LANES) - 1)

/* Loads and stores need no alignment. */
typedef tsr_vf tsr_vf_unaligned __attribute__((aligned(1)));
typedef tsr_vi tsr_vi_unaligned __attribute__((aligned(1), may_alias));

TSR_INLINE tsr_vf tsr_vf_load(const float *source)
{
    return *(const tsr_vf_unaligned *)source;
}

TSR_INLINE void tsr_vf_store(float *destination, tsr_vf value)
{
    *(tsr_vf_unaligned *)destination = value;
}

TSR_INLINE tsr_vi tsr_vi_load(const void *source)
{
    return *(const tsr_vi_unaligned *)source;
}

TSR_INLINE void tsr_vi_store(void *destination, tsr_vi value)
{
    *(tsr_vi_unaligned *)destination = value;
}

/* Lane n of columns[c] is base[offsets[n] + c]. */
TSR_INLINE void tsr_load_rows(const float *base, const uint32_t *offsets, tsr_vf columns[4])
{
#define TSR_ROW(lane) (base + offsets[lane])
    TSR_LOAD_ROWS(TSR_ROW, columns);
#undef TSR_ROW
}

/* 0, 1, 2... Using it to choose a colour makes the picture depend on the width. */
TSR_INLINE tsr_vi tsr_lane_numbers(void)
{
    return TSR_LANE_NUMBERS;
}

TSR_INLINE tsr_vm tsr_every_lane(void)
{
    return TSR_EVERY_LANE;
}

TSR_INLINE bool tsr_any(tsr_vm mask)
{
    return tsr_mask_bits(mask) != 0;
}

TSR_INLINE bool tsr_all(tsr_vm mask)
{
    return tsr_mask_bits(mask) == TSR_ALL_LANES;
}

TSR_INLINE tsr_vf tsr_vf_abs(tsr_vf a)
{
    return tsr_bits_as_vf(tsr_bits_of(a) & 0x7fffffff);
}

/* NaN becomes `low`. */
TSR_INLINE tsr_vf tsr_vf_clamp(tsr_vf a, float low, float high)
{
    return tsr_vf_min(tsr_vf_max(a, tsr_vf_splat(low)), tsr_vf_splat(high));
}

TSR_INLINE tsr_vf tsr_vf_mix(tsr_vf a, tsr_vf b, tsr_vf share_of_b)
{
    return a + (b - a) * share_of_b;
}

/* The nearest whole number, for |a| < 2^22: the sum has no room for a fraction. */
TSR_INLINE tsr_vf tsr_vf_nearest(tsr_vf a)
{
    return (a + 0x1.8p23f) - 0x1.8p23f;
}

#endif
