/*
 * The shaders of tsr_shading_unlit and tsr_shading_lit. One source makes eight, for each choice of
 * texture, light and vertex colours, so that a material pays only for what it has. Like all of
 * materials/, they use nothing that a caller's shader cannot.
 */
#include "faceted.h"
#include "plain_light.h"

enum {
    TEXTURED = 1,
    LIT = 2,
    COLORED = 4,
};

/* Varyings are uv, normal and colour in that order, each only if the variant has it. */
#define NORMAL_AT(variant) ((variant)&TEXTURED ? 2 : 0)
#define COLOR_AT(variant) (NORMAL_AT(variant) + ((variant)&LIT ? 3 : 0))
#define VARYINGS(variant) (COLOR_AT(variant) + ((variant)&COLORED ? 4 : 0))

TSR_INLINE tsr_vf4 vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    if (in->variant & TEXTURED) {
        varyings[0] = tsr_read_attribute(in, &in->draw->mesh->uvs, 2, 0);
        varyings[1] = tsr_read_attribute(in, &in->draw->mesh->uvs, 2, 1);
    }
    if (in->variant & LIT)
        tsr_write_vf3(varyings + NORMAL_AT(in->variant), tsr_read_world_normal(in));
    if (in->variant & COLORED) {
        const tsr_vcolor color = vertex_color(in);
        tsr_write_vf3(varyings + COLOR_AT(in->variant), (tsr_vf3){color.r, color.g, color.b});
        varyings[COLOR_AT(in->variant) + 3] = color.a;
    }
    return tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
}

/* The lookups are the texel and then the light, each only if the variant has it. */
#define LIGHT_AT(variant) ((variant)&TEXTURED ? 1 : 0)
#define LOOKUPS(variant) (LIGHT_AT(variant) + ((variant)&LIT ? 1 : 0))

TSR_INLINE void locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    if (in->variant & TEXTURED)
        lookups[0] = tsr_locate_varying(in, in->draw->material->texture, 0);
    if (in->variant & LIT) {
        const tsr_vf zero = tsr_vf_splat(0);
        const light_terms light =
            in->alpha_only ? (light_terms){zero, zero}
                           : light_terms_of(tsr_varying_normal(in, NORMAL_AT(in->variant)));
        lookups[LIGHT_AT(in->variant)] =
            tsr_carry((tsr_vf3){light.toward, light.squared, light.squared});
    }
}

/* The material's colour times the vertices'. */
TSR_INLINE tsr_vcolor surface_color(const tsr_pixels *in)
{
    if (!(in->variant & COLORED)) {
        tsr_color c = in->draw->color;
        return (tsr_vcolor){tsr_vf_splat(c.r), tsr_vf_splat(c.g), tsr_vf_splat(c.b),
                            tsr_vf_splat(c.a)};
    }
    uint32_t at = COLOR_AT(in->variant);
    tsr_vcolor c = {tsr_varying(in, at), tsr_varying(in, at + 1), tsr_varying(in, at + 2),
                    tsr_varying(in, at + 3)};
    if (!(in->variant & TEXTURED))
        return c;
    /* A multisampled pixel's centre may lie outside the triangle, and tsr_tint does not clamp. */
    return (tsr_vcolor){tsr_vf_clamp(c.r, 0, 1), tsr_vf_clamp(c.g, 0, 1), tsr_vf_clamp(c.b, 0, 1),
                        tsr_vf_clamp(c.a, 0, 1)};
}

TSR_INLINE tsr_vf brightness(const tsr_pixels *in)
{
    if (!(in->variant & LIT))
        return tsr_vf_splat(1);
    tsr_vf3 light = tsr_carried(in, LIGHT_AT(in->variant));
    return AMBIENT + direct_light((light_terms){light.x, light.y});
}

TSR_INLINE tsr_vi pixel(const tsr_pixels *in)
{
    tsr_vcolor c = surface_color(in);
    tsr_vf light = brightness(in);
    if (in->variant & TEXTURED)
        return tsr_tint_and_dim(tsr_texel(in, 0), c, light);
    /* The light takes longest to find, so it is multiplied in last. */
    tsr_vi r = tsr_round_to_vi(c.r * 255.0f * light), g = tsr_round_to_vi(c.g * 255.0f * light);
    tsr_vi b = tsr_round_to_vi(c.b * 255.0f * light), a = tsr_round_to_vi(c.a * 255.0f);
    /* The material's own colour is within range already, so nothing needs clamping. */
    return in->variant & COLORED ? tsr_pack_bytes(b, g, r, a) : a << 24 | r << 16 | g << 8 | b;
}

TSR_INLINE tsr_vm coverage(const tsr_pixels *in)
{
    tsr_vf alpha = surface_color(in).a;
    if (in->variant & TEXTURED)
        alpha *= tsr_unpack_color(tsr_texel(in, 0)).a;
    return tsr_reaches_cutoff(in, alpha);
}

#define BUILT_IN(name, features)                                                          \
    TSR_SHADER(name, .vertex = vertex, .varyings = VARYINGS(features), .rigid = true,     \
               .pixel = pixel, .coverage = coverage, .locate = locate,                    \
               .lookups = LOOKUPS(features), .variant = (features), .positionless = true, \
               .flat_varyings = UINT32_MAX << NORMAL_AT(features))

BUILT_IN(tsr_plain, 0);
BUILT_IN(tsr_textured, TEXTURED);
BUILT_IN(tsr_lit, LIT);
BUILT_IN(tsr_lit_textured, LIT | TEXTURED);
BUILT_IN(tsr_colored, COLORED);
BUILT_IN(tsr_colored_textured, COLORED | TEXTURED);
BUILT_IN(tsr_colored_lit, COLORED | LIT);
BUILT_IN(tsr_colored_lit_textured, COLORED | LIT | TEXTURED);

#if TSR_LANES == 1

static const tsr_shader *choose(const tsr_material *material, const tsr_mesh *mesh, bool lit)
{
    const bool one_light = !lit || mesh->normals.faceted;
    const bool one_color = !mesh->colors.data || mesh->colors.faceted;
    if (material->texture && one_light && one_color && (lit || mesh->colors.data))
        return lit ? &tsr_facet_tinted_lit : &tsr_facet_tinted;
    if (!material->texture && lit && one_light && !one_color)
        return &tsr_facet_graded_lit;

    static const tsr_shader *const shaders[] = {
        &tsr_plain,   &tsr_textured,         &tsr_lit,         &tsr_lit_textured,
        &tsr_colored, &tsr_colored_textured, &tsr_colored_lit, &tsr_colored_lit_textured,
    };
    return shaders[(material->texture ? TEXTURED : 0) | (lit ? LIT : 0) |
                   (mesh->colors.data ? COLORED : 0)];
}

const tsr_shader *tsr_shading_unlit(const tsr_material *material, const tsr_mesh *mesh)
{
    return choose(material, mesh, false);
}

const tsr_shader *tsr_shading_lit(const tsr_material *material, const tsr_mesh *mesh)
{
    return choose(material, mesh, mesh->normals.data && !material->unlit);
}

#endif
