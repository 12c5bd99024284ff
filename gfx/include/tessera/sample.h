/*
 * Reading textures in a shader. tsr_sample reads at once. It is quicker to describe the read with
 * tsr_locate in the shader's `locate` function: the renderer then fetches for many pixels together.
 */
#ifndef TESSERA_SAMPLE_H
#define TESSERA_SAMPLE_H

#include "internal/sampler.h"
#include "texture.h"
#include "vmath.h"

/* Texture coordinates, and how much they change from one pixel to the next. */
typedef struct tsr_uv {
    tsr_vf u, v;
    tsr_vf du_dx, dv_dx, du_dy, dv_dy;
} tsr_uv;

/* A read that is yet to be made. Its fields are private: the functions below make one. */
typedef struct tsr_lookup {
    tsr_vf u, v;
    tsr_vi level; /* The nearest mip level in the top byte, and the bits of a finer one below. */
    const tsr_texture *texture;
    bool carries;   /* It is no read, but three values for tsr_carried. */
    bool is_steady; /* Every pixel within the lanes' reach would have this nearest level. */
    bool in_linear_light;
} tsr_lookup;

/* `squared` is the square of the most texels that a step of one pixel crosses. */
TSR_INLINE tsr_lookup tsr_locate_footprint(const tsr_texture *texture, tsr_vf u, tsr_vf v,
                                           tsr_vf squared)
{
    /* round(log2(sqrt(x))) is half of one more than x's exponent, rounded down. */
    squared = tsr_vf_clamp(squared, 1, (float)(1 << (2 * texture->level_count - 2)));
    return (tsr_lookup){u, v, tsr_bits_of(squared) - TSR_LEVEL_BIAS, texture, false, false, false};
}

TSR_INLINE tsr_lookup tsr_locate(const tsr_texture *texture, tsr_uv uv)
{
    float width = (float)texture->widths[0];
    float height = (float)texture->heights[0];
    tsr_vf ux = uv.du_dx * width, vx = uv.dv_dx * height;
    tsr_vf uy = uv.du_dy * width, vy = uv.dv_dy * height;
    return tsr_locate_footprint(texture, uv.u, uv.v,
                                tsr_vf_max(ux * ux + vx * vx, uy * uy + vy * vy));
}

/* The same in the full-size level, which needs no slopes. */
TSR_INLINE tsr_lookup tsr_locate_full_size(const tsr_texture *texture, tsr_vf u, tsr_vf v)
{
    return (tsr_lookup){u,     v,    tsr_bits_of(tsr_vf_splat(1)) - TSR_LEVEL_BIAS, texture, false,
                        false, false};
}

/* Has a bilinear lookup mix its sRGB texels as light mixes. The result is an sRGB value still. */
TSR_INLINE tsr_lookup tsr_in_linear_light(tsr_lookup lookup)
{
    lookup.in_linear_light = true;
    return lookup;
}

/*
 * A lookup that reads nothing. It carries three values to the pixel function's tsr_carried. Cutting
 * a long chain of arithmetic in two like this lets the CPU overlap more pixels.
 */
TSR_INLINE tsr_lookup tsr_carry(tsr_vf3 values)
{
    return (tsr_lookup){values.x, values.y, tsr_bits_of(values.z), NULL, true, false, false};
}

/* The filtered colour, as 0xAARRGGBB. */
TSR_INLINE tsr_vi tsr_sample(const tsr_texture *texture, tsr_uv uv)
{
    return tsr_read_texture(texture, uv.u, uv.v, tsr_locate(texture, uv).level);
}

/* The same between two levels, at a level of the shader's choosing. */
TSR_INLINE tsr_vi tsr_sample_level(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vf level)
{
    return tsr_read_levels(texture, u, v, level);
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
