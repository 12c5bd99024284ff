/* What a shader's pixel, coverage and locate functions receive and can read. Include shader.h. */
#ifndef TESSERA_SHADER_PIXEL_H
#define TESSERA_SHADER_PIXEL_H

#include "../internal/lanes.h"
#include "../internal/steady.h"
#include "../sample.h"
#include "draw.h"

typedef struct tsr_pixels {
    const tsr_draw_state *draw;
    uint32_t variant;         /* As given to TSR_SHADER. */
    bool alpha_only;          /* Tells `locate` that only the alpha test will read its lookups. */
    tsr_pixel_lanes internal; /* Not for shaders to touch. */
} tsr_pixels;

/* The pixel's centre in the target. */
TSR_INLINE tsr_vf tsr_pixel_x(const tsr_pixels *in)
{
    return in->internal.x + ((float)in->internal.cell_x + 0.5f);
}

TSR_INLINE tsr_vf tsr_pixel_y(const tsr_pixels *in)
{
    return in->internal.y + ((float)in->internal.cell_y + 0.5f);
}

TSR_INLINE tsr_vm tsr_is_back_face(const tsr_pixels *in)
{
    return tsr_vf_less(tsr_plane_value(&in->internal, 0), tsr_vf_splat(0));
}

/* Varying number `index`, interpolated with perspective. */
TSR_INLINE tsr_vf tsr_varying(const tsr_pixels *in, uint32_t index)
{
    return tsr_plane_value(&in->internal, index + 1) * (1.0f / tsr_plane_value(&in->internal, 0));
}

/* Its change for one pixel rightward (axis 0) or downward (axis 1). */
TSR_INLINE tsr_vf tsr_varying_slope(const tsr_pixels *in, uint32_t index, uint32_t axis)
{
    tsr_vf own = tsr_plane_term(&in->internal, 3 * (index + 1) + axis);
    return (own - tsr_varying(in, index) * tsr_plane_term(&in->internal, axis)) *
           (1.0f / tsr_plane_value(&in->internal, 0));
}

TSR_INLINE tsr_vf3 tsr_varying_vf3(const tsr_pixels *in, uint32_t first)
{
    return (tsr_vf3){tsr_varying(in, first), tsr_varying(in, first + 1),
                     tsr_varying(in, first + 2)};
}

/* Three varyings as a normal: of arbitrary length, reversed on back faces, and with no division. */
TSR_INLINE tsr_vf3 tsr_varying_normal(const tsr_pixels *in, uint32_t first)
{
    return (tsr_vf3){tsr_plane_value(&in->internal, first + 1),
                     tsr_plane_value(&in->internal, first + 2),
                     tsr_plane_value(&in->internal, first + 3)};
}

/* Facet value number `index`, as its triangle's first corner gave it for the side that shows. */
TSR_INLINE tsr_vf tsr_facet_value(const tsr_pixels *in, uint32_t index)
{
    return tsr_plane_term(&in->internal, 3 * (in->internal.varyings + 1) + index);
}

TSR_INLINE tsr_uv tsr_varying_uv(const tsr_pixels *in, uint32_t first)
{
    return (tsr_uv){tsr_varying(in, first),          tsr_varying(in, first + 1),
                    tsr_varying_slope(in, first, 0), tsr_varying_slope(in, first + 1, 0),
                    tsr_varying_slope(in, first, 1), tsr_varying_slope(in, first + 1, 1)};
}

/* tsr_locate at the two varyings from `first`. It is quicker, as it divides the slopes last. */
TSR_INLINE tsr_lookup tsr_locate_varying(const tsr_pixels *in, const tsr_texture *texture,
                                         uint32_t first)
{
    const tsr_pixel_lanes *lanes = &in->internal;
    const tsr_vf u = tsr_varying(in, first), v = tsr_varying(in, first + 1);
    const float aspect = (float)texture->heights[0] / (float)texture->widths[0];
    tsr_vf squares[2];
    TSR_UNROLL
    for (uint32_t axis = 0; axis < 2; axis++) {
        const tsr_vf of_w = tsr_plane_term(lanes, axis);
        const tsr_vf du = tsr_plane_term(lanes, 3 * first + 3 + axis) - u * of_w;
        const tsr_vf dv = (tsr_plane_term(lanes, 3 * first + 6 + axis) - v * of_w) * aspect;
        squares[axis] = du * du + dv * dv;
    }
    const tsr_vf scale = (1.0f / tsr_plane_value(lanes, 0)) * (float)texture->widths[0];
    const tsr_vf squared = tsr_vf_max(squares[0], squares[1]) * scale * scale;
    tsr_lookup lookup = tsr_locate_footprint(texture, u, v, squared);
    lookup.is_steady = lanes->is_probe && tsr_level_is_steady(lanes, texture, u, v, squared);
    return lookup;
}

/* The colour that `locate` asked for in lookups[index], as 0xAARRGGBB. White, if it did not ask. */
TSR_INLINE tsr_vi tsr_texel(const tsr_pixels *in, uint32_t index)
{
    if (index >= in->internal.lookups)
        return tsr_vi_splat(-1);
    return in->internal.slots[index * in->internal.slots_per_lookup].color;
}

TSR_INLINE tsr_vf3 tsr_carried(const tsr_pixels *in, uint32_t index)
{
    const tsr_texel_slot *slot = &in->internal.slots[index * in->internal.slots_per_lookup];
    return (tsr_vf3){tsr_bits_as_vf(slot->u), tsr_bits_as_vf(slot->v), tsr_bits_as_vf(slot->level)};
}

/* The lanes that a masked material keeps. */
TSR_INLINE tsr_vm tsr_reaches_cutoff(const tsr_pixels *in, tsr_vf alpha)
{
    const tsr_vf cutoff = tsr_vf_splat(in->draw->mask_cutoff);
    if (__builtin_expect(in->draw->alpha_test == TSR_COMPARE_GREATER_EQUAL, 1))
        return tsr_vf_less_equal(cutoff, alpha);
    return tsr_vf_compare(in->draw->alpha_test, alpha, cutoff);
}

#endif
