/* OpenGL's work on a vector of fragments. */
#ifndef GL_SHADERS_FRAGMENT_H
#define GL_SHADERS_FRAGMENT_H

#include <tessera/vmath.h>

#include "uniforms.h"

/* s, t, r and q, and how much they change for one pixel across and one down. */
typedef struct tgl_texcoords {
    tsr_vf4 at, slopes[2];
} tgl_texcoords;

/* Reads any texture, with any of OpenGL's filters. */
tsr_vcolor tgl_sample(const tgl_stage *stage, const tgl_texcoords *coordinates)
    TSR_SIMD_SYMBOL(tgl_sample);

/* Takes a colour through the stages, each of which has its texel. */
tsr_vcolor tgl_combine(const tgl_shading *shading, const tsr_vcolor *primary,
                       const tsr_vcolor texels[TEXTURE_UNITS]) TSR_SIMD_SYMBOL(tgl_combine);

TSR_INLINE tsr_vcolor splat_color(float4 a)
{
    return (tsr_vcolor){tsr_vf_splat(a[0]), tsr_vf_splat(a[1]), tsr_vf_splat(a[2]),
                        tsr_vf_splat(a[3])};
}

TSR_INLINE tsr_vcolor clamp_vcolor(tsr_vcolor c)
{
    return (tsr_vcolor){tsr_vf_clamp(c.r, 0, 1), tsr_vf_clamp(c.g, 0, 1), tsr_vf_clamp(c.b, 0, 1),
                        tsr_vf_clamp(c.a, 0, 1)};
}

TSR_INLINE tsr_vcolor through_fog(const tgl_fog *fog, tsr_vcolor color, tsr_vf distance)
{
    if (fog->source == GL_FRAGMENT_DEPTH)
        distance = tsr_vf_abs(distance);
    tsr_vf clear;
    if (fog->mode == GL_LINEAR) {
        clear = (fog->end - distance) * (fog->end == fog->start ? 1 : 1 / (fog->end - fog->start));
    } else {
        const tsr_vf depth = distance * fog->density;
        clear = tsr_vf_exp2(tsr_vf_max((fog->mode == GL_EXP ? depth : depth * depth) * -1.44269504f,
                                       tsr_vf_splat(-60)));
    }
    clear = tsr_vf_clamp(clear, 0, 1);
    const tsr_vcolor own = splat_color(fog->color);
    return (tsr_vcolor){tsr_vf_mix(own.r, color.r, clear), tsr_vf_mix(own.g, color.g, clear),
                        tsr_vf_mix(own.b, color.b, clear), color.a};
}

#endif
