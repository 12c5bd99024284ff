/*
 * Reading textures in a shader. tsr_sample does it in one step. tsr_locate and tsr_fetch are its
 * halves: a shader that locates texels for many pixels first finds them in the cache afterwards.
 */
#ifndef TESSERA_SAMPLE_H
#define TESSERA_SAMPLE_H

#include "texture.h"
#include "vmath.h"

/* Texture coordinates, and how much they change from one pixel to the next. */
typedef struct tsr_uv {
    tsr_vf u, v;
    tsr_vf du_dx, dv_dx, du_dy, dv_dy;
} tsr_uv;

/* Four texels and their weights. For a trilinear texture, u, v and the level instead. */
typedef struct tsr_footprint {
    tsr_vi top, bottom; /* Where the left texel of each row lies. */
    tsr_vi step;        /* From the left texel to the right one: 1, except at an edge. */
    tsr_vi weights;     /* The right texels' share in the low half, the lower ones' in the high. */
} tsr_footprint;

/* Brings a coordinate into 0..1. */
TSR_INLINE tsr_vf tsr_wrap_coordinate(tsr_vf u, tsr_wrap wrap)
{
    if (wrap == TSR_WRAP_REPEAT)
        return u - tsr_vf_nearest(u - 0.5f);
    if (wrap == TSR_WRAP_MIRROR)
        return tsr_vf_abs(u - 2.0f * tsr_vf_nearest(u * 0.5f));
    return tsr_vf_clamp(u, 0, 1);
}

/* Brings a texel that is one step outside back in. Whatever a NaN gave ends up inside too. */
TSR_INLINE tsr_vi tsr_wrap_texel(tsr_vi x, tsr_vi size, tsr_wrap wrap)
{
    const tsr_vi zero = tsr_vi_splat(0);
    if (wrap == TSR_WRAP_REPEAT)
        x = tsr_vi_select(tsr_vi_less(x, zero), x + size,
                          tsr_vi_select(tsr_vi_less(x, size), x, x - size));
    return tsr_vi_min(tsr_vi_max(x, zero), size - 1);
}

/* The squared length, in texels of level 0, of the longer of a pixel's two sides. */
TSR_INLINE tsr_vf tsr_squared_reach(const tsr_texture *texture, tsr_uv uv)
{
    float width = (float)texture->widths[0];
    float height = (float)texture->heights[0];
    tsr_vf ux = uv.du_dx * width, vx = uv.dv_dx * height;
    tsr_vf uy = uv.du_dy * width, vy = uv.dv_dy * height;
    return tsr_vf_max(ux * ux + vx * vx, uy * uy + vy * vy);
}

TSR_INLINE tsr_footprint tsr_locate_in_level(const tsr_texture *texture, tsr_vf u, tsr_vf v,
                                             tsr_vi level)
{
    tsr_vi width = tsr_lookup16(texture->widths, level);
    tsr_vi height = tsr_lookup16(texture->heights, level);
    tsr_vi first = tsr_lookup16(texture->offsets, level);

    /* Positions in 128ths of a texel, from the centre of the first. */
    tsr_vi x = tsr_round_to_vi(tsr_wrap_coordinate(u, texture->wrap_u) * tsr_to_vf(width << 7));
    tsr_vi y = tsr_round_to_vi(tsr_wrap_coordinate(v, texture->wrap_v) * tsr_to_vf(height << 7));
    tsr_footprint taps = {.weights = tsr_vi_splat(0)};
    if (texture->filter != TSR_FILTER_NEAREST) {
        x -= 64;
        y -= 64;
        taps.weights = (x & 127) << 8 | (y & 127) << 24;
    }
    x >>= 7;
    y >>= 7;

    tsr_vi outside = x | y | (width - 2 - x) | (height - 2 - y);
    if (__builtin_expect(!tsr_any(tsr_vi_less(outside, tsr_vi_splat(0))), 1)) {
        taps.top = first + tsr_halves_dot(y, width) + x;
        taps.bottom = taps.top + width;
        taps.step = tsr_vi_splat(1);
        return taps;
    }
    tsr_vi left = tsr_wrap_texel(x, width, texture->wrap_u);
    taps.top = first + tsr_halves_dot(tsr_wrap_texel(y, height, texture->wrap_v), width) + left;
    taps.bottom =
        first + tsr_halves_dot(tsr_wrap_texel(y + 1, height, texture->wrap_v), width) + left;
    taps.step = tsr_wrap_texel(x + 1, width, texture->wrap_u) - left;
    return taps;
}

/* Each half moves from `a` toward `b`. */
TSR_INLINE tsr_vi tsr_halves_mix(tsr_vi a, tsr_vi b, tsr_vi weight)
{
    return tsr_halves_add(a, tsr_halves_weigh(tsr_halves_sub(b, a), weight));
}

TSR_INLINE tsr_vi tsr_fetch_bilinear(const tsr_texture *texture, const tsr_footprint *taps)
{
    tsr_vi top[2], bottom[2];
    if (__builtin_expect(tsr_all(tsr_vi_equal(taps->step, tsr_vi_splat(1))), 1)) {
        tsr_gather_pairs(texture->texels, taps->top, top);
        tsr_gather_pairs(texture->texels, taps->bottom, bottom);
    } else {
        top[0] = tsr_gather(texture->texels, taps->top);
        top[1] = tsr_gather(texture->texels, taps->top + taps->step);
        bottom[0] = tsr_gather(texture->texels, taps->bottom);
        bottom[1] = tsr_gather(texture->texels, taps->bottom + taps->step);
    }

    const int32_t low = 0x00ff00ff;
    tsr_vi across = (taps->weights & 0xffff) | taps->weights << 16;
    tsr_vi down = tsr_vi_shift_right(taps->weights, 16) | (taps->weights & ~0xffff);
    tsr_vi rb = tsr_halves_mix(tsr_halves_mix(top[0] & low, top[1] & low, across),
                               tsr_halves_mix(bottom[0] & low, bottom[1] & low, across), down);
    tsr_vi ag = tsr_halves_mix(
        tsr_halves_mix(tsr_halves_high_bytes(top[0]), tsr_halves_high_bytes(top[1]), across),
        tsr_halves_mix(tsr_halves_high_bytes(bottom[0]), tsr_halves_high_bytes(bottom[1]), across),
        down);
    return rb | ag << 8;
}

/* Reads between two levels, at a level of the shader's choosing. */
static __attribute__((noinline, unused)) tsr_vi tsr_sample_level(const tsr_texture *texture,
                                                                 tsr_vf u, tsr_vf v, tsr_vf level)
{
    int32_t last = (int32_t)texture->level_count - 1;
    tsr_vi fixed = tsr_round_to_vi(tsr_vf_clamp(level, 0, (float)last) * 128.0f);
    tsr_footprint fine = tsr_locate_in_level(texture, u, v, fixed >> 7);
    tsr_footprint coarse = tsr_locate_in_level(texture, u, v, (fixed + 127) >> 7);
    tsr_vi a = tsr_fetch_bilinear(texture, &fine);
    tsr_vi b = tsr_fetch_bilinear(texture, &coarse);
    tsr_vi weight = (fixed & 127) << 8 | (fixed & 127) << 24;
    return tsr_halves_mix(a & 0x00ff00ff, b & 0x00ff00ff, weight) |
           tsr_halves_mix(tsr_halves_high_bytes(a), tsr_halves_high_bytes(b), weight) << 8;
}

TSR_INLINE tsr_footprint tsr_locate(const tsr_texture *texture, tsr_uv uv)
{
    tsr_vf reach = tsr_vf_max(tsr_squared_reach(texture, uv), tsr_vf_splat(1));
    if (__builtin_expect(texture->filter == TSR_FILTER_TRILINEAR, 0))
        return (tsr_footprint){.top = tsr_bits_of(uv.u),
                               .bottom = tsr_bits_of(uv.v),
                               .weights = tsr_bits_of(tsr_vf_log2(reach) * 0.5f)};

    /* round(log2(sqrt(reach))) is half of one more than the float's exponent, rounded down. */
    float coarsest = (float)(1U << (2 * texture->level_count - 2));
    tsr_vi level = (tsr_bits_of(tsr_vf_min(reach, tsr_vf_splat(coarsest))) - (126 << 23)) >> 24;
    return tsr_locate_in_level(texture, uv.u, uv.v, level);
}

/* Asks for a footprint's texels early. A 4x4 block's diagonal reaches nearly all their lines. */
TSR_INLINE void tsr_prefetch(const tsr_texture *texture, const tsr_footprint *taps)
{
    typedef int32_t __attribute__((may_alias)) word;
    if (texture->filter == TSR_FILTER_TRILINEAR)
        return;
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane += 5) {
        __builtin_prefetch(texture->texels + ((const word *)&taps->top)[lane]);
        __builtin_prefetch(texture->texels + ((const word *)&taps->bottom)[lane]);
    }
}

/* The filtered colour, as 0xAARRGGBB. */
TSR_INLINE tsr_vi tsr_fetch(const tsr_texture *texture, const tsr_footprint *taps)
{
    if (__builtin_expect(texture->filter == TSR_FILTER_TRILINEAR, 0))
        return tsr_sample_level(texture, tsr_bits_as_vf(taps->top), tsr_bits_as_vf(taps->bottom),
                                tsr_bits_as_vf(taps->weights));
    return tsr_fetch_bilinear(texture, taps);
}

TSR_INLINE tsr_vi tsr_sample(const tsr_texture *texture, tsr_uv uv)
{
    tsr_footprint taps = tsr_locate(texture, uv);
    return tsr_fetch(texture, &taps);
}

/* The depth that an earlier pass left in the texel at (u, v), clamped to the edges. */
TSR_INLINE tsr_vf tsr_sample_depth(const tsr_depth_surface *depth, tsr_vf u, tsr_vf v)
{
    float width = (float)depth->width;
    float height = (float)depth->height;
    tsr_vi x = tsr_round_to_vi(tsr_vf_clamp(u * width - 0.5f, 0, width - 1));
    tsr_vi y = tsr_round_to_vi(tsr_vf_clamp(v * height - 0.5f, 0, height - 1));
    tsr_vi index = tsr_halves_dot(y, tsr_vi_splat((int32_t)depth->width)) + x;
    return tsr_bits_as_vf(tsr_gather(depth->values, index));
}

#endif
