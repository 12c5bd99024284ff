/* Geometry, elementary functions and colours on vectors, from the primitives of simd.h. */
#ifndef TESSERA_VMATH_H
#define TESSERA_VMATH_H

#include "math.h"
#include "pipeline.h"
#include "simd.h"

typedef struct tsr_vf3 {
    tsr_vf x, y, z;
} tsr_vf3;

typedef struct tsr_vf4 {
    tsr_vf x, y, z, w;
} tsr_vf4;

typedef struct tsr_vcolor {
    tsr_vf r, g, b, a;
} tsr_vcolor;

/* ---- Elementary functions ---- */

/* `test` is not the default. A NaN passes only where all else does. */
TSR_INLINE tsr_vm tsr_vf_compare(tsr_compare test, tsr_vf a, tsr_vf b)
{
    const uint32_t bits = test - TSR_COMPARE_NEVER;
    tsr_vm passed = test == TSR_COMPARE_ALWAYS ? tsr_every_lane() : (tsr_vm)~tsr_every_lane();
    if (bits & 1)
        passed |= tsr_vf_less(a, b);
    if (bits & 2)
        passed |= tsr_vf_equal(a, b);
    if (bits & 4)
        passed |= tsr_vf_less(b, a);
    return passed;
}

TSR_INLINE tsr_vf tsr_vf_floor(tsr_vf a)
{
#if TSR_LANES == 16
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif TSR_LANES == 8
    return _mm256_floor_ps(a);
#else
    /* A float from 2^23 up is whole already. The sign keeps -0 as the instruction does. */
    const tsr_vf near = tsr_to_vf(tsr_round_to_vi(a));
    const tsr_vf below = near + tsr_to_vf(tsr_vf_less(a, near));
    return tsr_vf_select(tsr_vf_less(tsr_vf_abs(a), tsr_vf_splat(0x1p23f)),
                         tsr_bits_as_vf(tsr_bits_of(below) | (tsr_bits_of(a) & INT32_MIN)), a);
#endif
}

/*
 * 1 / sqrt(a) within 0.1%, and large but finite at zero. Halving the exponent gives a first guess,
 * and one Newton step improves it. The CPU's own estimate differs from one model to the next.
 */
TSR_INLINE tsr_vf tsr_vf_rough_rsqrt(tsr_vf a)
{
    tsr_vf guess = tsr_bits_as_vf(0x5f375a86 - tsr_vi_shift_right(tsr_bits_of(a), 1));
    return guess * (1.50131f - 0.50044f * (a * guess * guess));
}

/* Within 0.0002%. */
TSR_INLINE tsr_vf tsr_vf_rsqrt(tsr_vf a)
{
    tsr_vf rough = tsr_vf_rough_rsqrt(a);
    return rough * (1.5f - 0.5f * (a * rough * rough));
}

/* Within 0.001%, for a from -126 to 127; clamped outside. */
TSR_INLINE tsr_vf tsr_vf_exp2(tsr_vf a)
{
    a = tsr_vf_clamp(a, -126.0f, 127.0f);
    tsr_vi whole = tsr_round_to_vi(a);
    tsr_vf t = (a - tsr_to_vf(whole)) * 0.69314718f;
    tsr_vf series =
        1.0f + t * (1.0f + t * (0.5f + t * (1.0f / 6 + t * (1.0f / 24 + t * (1.0f / 120)))));
    return series * tsr_bits_as_vf((whole + 127) << 23);
}

/* Within 0.00001, for a > 0. */
TSR_INLINE tsr_vf tsr_vf_log2(tsr_vf a)
{
    tsr_vi exponent = (tsr_bits_of(a) - 0x3f3504f3) >> 23; /* From sqrt(1/2). */
    tsr_vf mantissa = tsr_bits_as_vf(tsr_bits_of(a) - (exponent << 23));
    tsr_vf t = (mantissa - 1.0f) / (mantissa + 1.0f);
    tsr_vf s = t * t;
    return tsr_to_vf(exponent) + t * (1.0f + s * (1.0f / 3 + s * 0.2f)) * 2.88539008f;
}

/* Within 0.00001 of the sine, for small angles; precision falls as the angle grows. */
TSR_INLINE tsr_vf tsr_vf_sin(tsr_vf radians)
{
    tsr_vf turns = radians * (0.5f / TSR_PI);
    turns = turns - tsr_vf_nearest(turns);
    turns = tsr_vf_max(tsr_vf_min(turns, 0.5f - turns), -0.5f - turns);
    tsr_vf x = turns * (2 * TSR_PI);
    tsr_vf s = x * x;
    return x *
           (1.0f + s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880)))));
}

TSR_INLINE tsr_vf tsr_vf_cos(tsr_vf radians)
{
    return tsr_vf_sin(radians + TSR_PI / 2);
}

/* ---- Geometry ---- */

TSR_INLINE tsr_vf3 tsr_vf3_splat(tsr_vec3 a)
{
    return (tsr_vf3){tsr_vf_splat(a.x), tsr_vf_splat(a.y), tsr_vf_splat(a.z)};
}

TSR_INLINE tsr_vf3 tsr_vf3_add(tsr_vf3 a, tsr_vf3 b)
{
    return (tsr_vf3){a.x + b.x, a.y + b.y, a.z + b.z};
}

TSR_INLINE tsr_vf3 tsr_vf3_sub(tsr_vf3 a, tsr_vf3 b)
{
    return (tsr_vf3){a.x - b.x, a.y - b.y, a.z - b.z};
}

TSR_INLINE tsr_vf3 tsr_vf3_scale(tsr_vf3 a, tsr_vf factor)
{
    return (tsr_vf3){a.x * factor, a.y * factor, a.z * factor};
}

TSR_INLINE tsr_vf tsr_vf3_dot(tsr_vf3 a, tsr_vf3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

TSR_INLINE tsr_vf3 tsr_vf3_cross(tsr_vf3 a, tsr_vf3 b)
{
    return (tsr_vf3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The zero vector stays zero. */
TSR_INLINE tsr_vf3 tsr_vf3_normalize(tsr_vf3 a)
{
    const tsr_vf squared = (a.x * a.x + 0x1p-126f) + (a.y * a.y + a.z * a.z); /* Never zero. */
    return tsr_vf3_scale(a, 1.0f / tsr_vf_sqrt(squared));
}

TSR_INLINE tsr_vf3 tsr_transform_direction(const tsr_mat4 *transform, tsr_vf3 a)
{
    const float *m = transform->m;
    return (tsr_vf3){a.x * m[0] + a.y * m[4] + a.z * m[8], a.x * m[1] + a.y * m[5] + a.z * m[9],
                     a.x * m[2] + a.y * m[6] + a.z * m[10]};
}

TSR_INLINE tsr_vf4 tsr_transform_point(const tsr_mat4 *transform, tsr_vf3 a)
{
    const float *m = transform->m;
    tsr_vf3 turned = tsr_transform_direction(transform, a);
    return (tsr_vf4){turned.x + m[12], turned.y + m[13], turned.z + m[14],
                     a.x * m[3] + a.y * m[7] + a.z * m[11] + m[15]};
}

/* ---- Colours: components from 0 to 1, or packed as 0xAARRGGBB ---- */

TSR_INLINE tsr_vcolor tsr_unpack_color(tsr_vi packed)
{
    const float unit = 1.0f / 255;
    return (tsr_vcolor){tsr_to_vf((packed >> 16) & 0xff) * unit,
                        tsr_to_vf((packed >> 8) & 0xff) * unit, tsr_to_vf(packed & 0xff) * unit,
                        tsr_to_vf(tsr_vi_shift_right(packed, 24)) * unit};
}

/* Clamps components of up to a million. NaN becomes 0. */
TSR_INLINE tsr_vi tsr_pack_color(tsr_vcolor color)
{
    return tsr_pack_bytes(tsr_round_to_vi(color.b * 255.0f), tsr_round_to_vi(color.g * 255.0f),
                          tsr_round_to_vi(color.r * 255.0f), tsr_round_to_vi(color.a * 255.0f));
}

/* Factors from 0 to 256, two to a lane: red and blue, then alpha and green. */
typedef struct tsr_tint_factors {
    tsr_vi rb, ag;
} tsr_tint_factors;

TSR_INLINE tsr_tint_factors tsr_make_tint(tsr_vcolor factors, tsr_vf brightness)
{
    return (tsr_tint_factors){tsr_round_to_vi(factors.r * 256.0f * brightness) << 16 |
                                  tsr_round_to_vi(factors.b * 256.0f * brightness),
                              tsr_round_to_vi(factors.a * 256.0f) << 16 |
                                  tsr_round_to_vi(factors.g * 256.0f * brightness)};
}

TSR_INLINE tsr_vi tsr_apply_tint(tsr_vi packed, tsr_tint_factors tint)
{
    const tsr_vi half = tsr_vi_splat(0x00800080);
    const tsr_vi rb = tsr_halves_add(tsr_halves_mul(packed & 0x00ff00ff, tint.rb), half);
    const tsr_vi ag = tsr_halves_add(tsr_halves_mul(tsr_halves_high_bytes(packed), tint.ag), half);
    return tsr_halves_high_bytes(rb) | (ag & ~0x00ff00ff);
}

/* A packed colour times factors from 0 to 1, and all but alpha times a brightness up to 1. */
TSR_INLINE tsr_vi tsr_tint_and_dim(tsr_vi packed, tsr_vcolor factors, tsr_vf brightness)
{
    return tsr_apply_tint(packed, tsr_make_tint(factors, brightness));
}

TSR_INLINE tsr_vi tsr_tint(tsr_vi packed, tsr_vcolor factors)
{
    return tsr_tint_and_dim(packed, factors, tsr_vf_splat(1));
}

#endif
