/* The colour and the light of `lit`: 0.65 + 0.35 N.L, with L along (1, 2, 3). */
#ifndef GFX_MATERIALS_PLAIN_LIGHT_H
#define GFX_MATERIALS_PLAIN_LIGHT_H

#include <tessera/shader.h>

#define AMBIENT 0.65f

/* The vertices' own colour times the material's. */
TSR_INLINE tsr_vcolor vertex_color(const tsr_vertices *in)
{
    const tsr_vcolor own = tsr_read_color(in);
    const tsr_color material = in->draw->color;
    return (tsr_vcolor){own.r * material.r, own.g * material.g, own.b * material.b,
                        own.a * material.a};
}

/* 0.35 N.L is `toward` over the root of `squared`. The normal may be of any length. */
typedef struct light_terms {
    tsr_vf toward, squared;
} light_terms;

TSR_INLINE light_terms light_terms_of(tsr_vf3 n)
{
    return (light_terms){(n.x + (n.y + n.y) + 3.0f * n.z) * (0.35f / 3.74165739f), /* |(1, 2, 3)| */
                         (n.x * n.x + 0x1p-120f) + (n.y * n.y + n.z * n.z)};       /* Never zero. */
}

TSR_INLINE tsr_vf direct_light(light_terms terms)
{
    return terms.toward / tsr_vf_sqrt(terms.squared);
}

#endif
