/*
 * The `lit` and `unlit` shaders for faceted meshes, such as sprites, leaves and floors. What is the
 * same all over a triangle is worked out by the vertex function, for both its sides, and reaches
 * the pixels as facet values.
 */
#include "faceted.h"

#include "plain_light.h"

/* ---- A texture, times one tint for each triangle. The variant says whether it is lit. ---- */

#define UV_VARYINGS 2

enum {
    TINT_RB,
    TINT_AG,
    OPACITY, /* The tint's is too coarse for the alpha test. */
    TINT_VALUES,
};

TSR_INLINE tsr_vf4 tinted_vertex(const tsr_vertices *in, tsr_vf *outputs)
{
    outputs[0] = tsr_read_attribute(in, &in->draw->mesh->uvs, 2, 0);
    outputs[1] = tsr_read_attribute(in, &in->draw->mesh->uvs, 2, 1);
    const tsr_vcolor color = vertex_color(in);
    const tsr_vf direct =
        in->variant ? direct_light(light_terms_of(tsr_read_world_normal(in))) : tsr_vf_splat(0);
    TSR_UNROLL
    for (size_t back = 0; back < 2; back++) {
        const tsr_tint_factors tint =
            tsr_make_tint(color, (in->variant ? AMBIENT : 1.0f) + (back ? -direct : direct));
        tsr_vf *facet = outputs + UV_VARYINGS + back * TINT_VALUES;
        facet[TINT_RB] = tsr_bits_as_vf(tint.rb);
        facet[TINT_AG] = tsr_bits_as_vf(tint.ag);
        facet[OPACITY] = color.a;
    }
    return tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
}

TSR_INLINE void tinted_locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    lookups[0] = tsr_locate_varying(in, in->draw->material->texture, 0);
}

TSR_INLINE tsr_vi tinted_pixel(const tsr_pixels *in)
{
    return tsr_apply_tint(tsr_texel(in, 0),
                          (tsr_tint_factors){tsr_bits_of(tsr_facet_value(in, TINT_RB)),
                                             tsr_bits_of(tsr_facet_value(in, TINT_AG))});
}

TSR_INLINE tsr_vm tinted_coverage(const tsr_pixels *in)
{
    return tsr_reaches_cutoff(in,
                              tsr_unpack_color(tsr_texel(in, 0)).a * tsr_facet_value(in, OPACITY));
}

#define TINTED(name, lit)                                                                         \
    TSR_SHADER(name, .vertex = tinted_vertex, .varyings = UV_VARYINGS,                            \
               .facet_values = TINT_VALUES, .rigid = true, .locate = tinted_locate, .lookups = 1, \
               .pixel = tinted_pixel, .coverage = tinted_coverage, .variant = (lit),              \
               .positionless = true)

TINTED(tsr_facet_tinted, false);
TINTED(tsr_facet_tinted_lit, true);

/* ---- Interpolated colours, from 0 to 255, times one brightness for each triangle ---- */

enum {
    AT_BGR = 0,
    AT_ALPHA = 3,
    COLOR_VARYINGS = 4,
};

TSR_INLINE tsr_vf4 graded_vertex(const tsr_vertices *in, tsr_vf *outputs)
{
    const tsr_vcolor color = vertex_color(in);
    tsr_write_vf3(outputs + AT_BGR,
                  (tsr_vf3){color.b * 255.0f, color.g * 255.0f, color.r * 255.0f});
    outputs[AT_ALPHA] = color.a * 255.0f;
    const tsr_vf direct = direct_light(light_terms_of(tsr_read_world_normal(in)));
    outputs[COLOR_VARYINGS] = AMBIENT + direct; /* The front, and the back. */
    outputs[COLOR_VARYINGS + 1] = AMBIENT - direct;
    return tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
}

TSR_INLINE tsr_vi graded_pixel(const tsr_pixels *in)
{
    const tsr_vf3 lit = tsr_vf3_scale(tsr_varying_vf3(in, AT_BGR), tsr_facet_value(in, 0));
    return tsr_pack_bytes(tsr_round_to_vi(lit.x), tsr_round_to_vi(lit.y), tsr_round_to_vi(lit.z),
                          tsr_round_to_vi(tsr_varying(in, AT_ALPHA)));
}

TSR_INLINE tsr_vm graded_coverage(const tsr_pixels *in)
{
    return tsr_reaches_cutoff(in, tsr_varying(in, AT_ALPHA) * (1.0f / 255));
}

TSR_SHADER(tsr_facet_graded_lit, .vertex = graded_vertex, .varyings = COLOR_VARYINGS,
           .facet_values = 1, .rigid = true, .pixel = graded_pixel, .coverage = graded_coverage,
           .positionless = true, .flat_varyings = UINT32_MAX);
