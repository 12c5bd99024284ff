/*
 * The shader of tsr_shading_lit_shadowed: the plain `lit` formula, with the sun's part scaled by a
 * filtered lookup in the shadow map, and with lamps and fog.
 */
#include "varyings.h"

TSR_INLINE void locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    const tsr_texture *texture = in->draw->material->texture;
    if (texture) {
        lookups[0] = tsr_locate_varying(in, texture, AT_UV);
    }
}

/* Lamps add to the colour, since they can make it brighter than itself, which a tint cannot. */
static __attribute__((noinline)) tsr_vi with_lamps_and_fog(const tsr_lighting *lighting,
                                                           tsr_lamp_walk *walk, tsr_vi lit,
                                                           tsr_vi unlit, tsr_vf3 position,
                                                           tsr_vf3 normal)
{
    const tsr_vcolor base = tsr_unpack_color(unlit);
    tsr_vcolor sum = tsr_unpack_color(lit);
    while (tsr_next_lamp(walk, position)) {
        const tsr_vf facing = tsr_vf_clamp(tsr_vf3_dot(normal, walk->to_lamp), 0, 1);
        sum.r += base.r * walk->light.x * facing;
        sum.g += base.g * walk->light.y * facing;
        sum.b += base.b * walk->light.z * facing;
    }
    return lighting->fog ? through_fog(lighting, tsr_pack_color(sum), position)
                         : tsr_pack_color(sum);
}

TSR_INLINE tsr_vi tinted(const tsr_pixels *in, tsr_vcolor color)
{
    return in->draw->material->texture ? tsr_tint(tsr_texel(in, 0), color) : tsr_pack_color(color);
}

TSR_INLINE tsr_vi pixel(const tsr_pixels *in)
{
    const float k = 0.35f / 3.74165739f; /* The length of (1, 2, 3). */
    const tsr_lighting *lighting = in->draw->pass->uniforms;
    tsr_vf3 normal = tsr_vf3_normalize(tsr_varying_normal(in, AT_NORMAL));
    tsr_vf toward = tsr_vf3_dot(normal, tsr_vf3_splat((tsr_vec3){k, 2 * k, 3 * k}));
    tsr_vf share = tsr_sun_share(lighting ? lighting->shadows : NULL,
                                 tsr_varying_vf3(in, AT_POSITION), normal);
    tsr_vf light = 0.65f + tsr_vf_min(toward, toward * share);

    const tsr_vcolor own = surface_tint(in);
    const tsr_vi lit = tinted(in, (tsr_vcolor){own.r * light, own.g * light, own.b * light, own.a});
    if (!lighting || (!lighting->lamps && !lighting->fog))
        return lit;
    tsr_lamp_walk walk = tsr_lamps_near(lighting->lamps, in);
    return with_lamps_and_fog(lighting, &walk, lit, tinted(in, own),
                              tsr_varying_vf3(in, AT_POSITION), normal);
}

#define SHADOWED(name, kind, count)                                                                \
    TSR_SHADER(name, .vertex = surface_vertex, .varyings = (count), .rigid = true, .pixel = pixel, \
               .coverage = surface_coverage, .locate = locate, .lookups = 1, .variant = (kind),    \
               .flat_varyings = FLAT_VARYINGS(kind))

SHADOWED(tsr_shadowed_plain, PLAIN, PLAIN_VARYINGS);
SHADOWED(tsr_shadowed_colored, EXTRAS, AT_UV2);

#if TSR_LANES == 1

const tsr_shader *tsr_shading_lit_shadowed(const tsr_material *material, const tsr_mesh *mesh)
{
    if (material->unlit || !mesh->normals.data)
        return tsr_shading_unlit(material, mesh);
    return mesh->colors.data ? &tsr_shadowed_colored : &tsr_shadowed_plain;
}

#endif
