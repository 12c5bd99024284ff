/*
 * The shaders. One can draw anything. Most draws only multiply a colour by plain textures, and for
 * those one source makes several more, each with just the varyings that it needs.
 *
 * All find positions by the same steps, so that a second pass meets exactly the depths of the
 * first.
 */
#include "fragment.h"
#include "vertex.h"

TSR_INLINE tsr_vf4 clip_position(const tsr_vertices *in)
{
    return transform4(&in->instance->model_to_clip, read_attribute(in, POSITION));
}

TSR_INLINE void write_color(tsr_vf *varyings, tsr_vcolor color)
{
    tsr_write_vf3(varyings, (tsr_vf3){color.r, color.g, color.b});
    varyings[3] = color.a;
}

TSR_INLINE tsr_vcolor varying_color(const tsr_pixels *in, uint32_t at)
{
    return (tsr_vcolor){tsr_varying(in, at), tsr_varying(in, at + 1), tsr_varying(in, at + 2),
                        tsr_varying(in, at + 3)};
}

/* The back's colour follows the front's. */
TSR_INLINE tsr_vcolor shown_color(const tsr_pixels *in)
{
    const tsr_vcolor front = varying_color(in, 0);
    if (!uniforms_of(in->draw)->is_two_sided)
        return front;
    const tsr_vcolor back = varying_color(in, 4);
    const tsr_vm is_back = tsr_is_back_face(in);
    return (tsr_vcolor){
        tsr_vf_select(is_back, back.r, front.r), tsr_vf_select(is_back, back.g, front.g),
        tsr_vf_select(is_back, back.b, front.b), tsr_vf_select(is_back, back.a, front.a)};
}

/* ---- The quick ones ---- */

enum {
    TEXTURES = 3, /* How many. */
    COLORED = 4,
    EXTRAS = 8, /* Fog, and a colour for the back. */
};

/* Varyings are the colours, the fog, and s and t for each texture. */
#define FOG_AT 8
#define TEXCOORDS_AT(variant) ((variant)&EXTRAS ? FOG_AT + 1 : (variant)&COLORED ? 4 : 0)

/* With no texture between them, the secondary colour can be added this early. */
TSR_INLINE tsr_vcolor color_to_multiply(const tsr_vertices *in, uint32_t side)
{
    const tgl_shading *shading = uniforms_of(in->draw)->shading;
    const tgl_colors colors = tgl_vertex_colors(in, side);
    tsr_vcolor c = colors.primary;
    if (shading->adds_secondary)
        c = (tsr_vcolor){c.r + colors.secondary.x, c.g + colors.secondary.y,
                         c.b + colors.secondary.z, c.a};
    if (shading->whitens_rgb)
        c.r = c.g = c.b = tsr_vf_splat(1);
    if (shading->whitens_alpha)
        c.a = tsr_vf_splat(1);
    return c;
}

TSR_INLINE tsr_vf4 quick_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    if (in->variant & COLORED)
        write_color(varyings, color_to_multiply(in, FRONT));
    if (in->variant & EXTRAS) {
        write_color(varyings + 4, uniforms->is_two_sided ? color_to_multiply(in, BACK)
                                                         : splat_color((float4){0}));
        varyings[FOG_AT] = uniforms->shading->has_fog ? tgl_vertex_fog(in) : tsr_vf_splat(0);
    }
    TSR_UNROLL
    for (uint32_t i = 0; i < (in->variant & TEXTURES); i++) {
        const tsr_vf4 coordinates = tgl_vertex_texcoord(in, uniforms->shading->stages[i].unit);
        varyings[TEXCOORDS_AT(in->variant) + 2 * i] = coordinates.x;
        varyings[TEXCOORDS_AT(in->variant) + 2 * i + 1] = coordinates.y;
    }
    return clip_position(in);
}

TSR_INLINE void quick_locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    const tgl_stage *stages = uniforms_of(in->draw)->shading->stages;
    TSR_UNROLL
    for (uint32_t i = 0; i < (in->variant & TEXTURES); i++)
        lookups[i] =
            tsr_locate_varying(in, &stages[i].sampler->plain, TEXCOORDS_AT(in->variant) + 2 * i);
}

/* Each half's byte times the other's, over 255, rounded. The result is in each half's high byte. */
TSR_INLINE tsr_vi multiply_halves(tsr_vi a, tsr_vi b)
{
    const tsr_vi product = tsr_halves_add(tsr_halves_mul(a, b), tsr_vi_splat(0x00800080));
    return tsr_halves_add(product, tsr_halves_high_bytes(product));
}

TSR_INLINE tsr_vi multiply_colors(tsr_vi a, tsr_vi b)
{
    const int32_t low = 0x00ff00ff;
    return tsr_halves_high_bytes(multiply_halves(a & low, b & low)) |
           (multiply_halves(tsr_halves_high_bytes(a), tsr_halves_high_bytes(b)) & ~low);
}

TSR_INLINE tsr_vi quick_pixel(const tsr_pixels *in)
{
    const tgl_shading *shading = uniforms_of(in->draw)->shading;
    const uint32_t textures = in->variant & TEXTURES;
    const tsr_vi texel =
        textures == 2 ? multiply_colors(tsr_texel(in, 0), tsr_texel(in, 1)) : tsr_texel(in, 0);
    if (!(in->variant & COLORED))
        return texel;
    tsr_vcolor c = in->variant & EXTRAS ? shown_color(in) : varying_color(in, 0);
    if (!(in->variant & EXTRAS) || !shading->has_fog)
        return textures ? multiply_colors(texel, tsr_pack_color(c)) : tsr_pack_color(c);

    const tsr_vcolor t = tsr_unpack_color(texel);
    c = textures ? (tsr_vcolor){c.r * t.r, c.g * t.g, c.b * t.b, c.a * t.a} : clamp_vcolor(c);
    return tsr_pack_color(through_fog(&shading->fog, c, tsr_varying(in, FOG_AT)));
}

/* Alpha is tested in 8 bits. */
TSR_INLINE tsr_vm quick_coverage(const tsr_pixels *in)
{
    tsr_vf alpha = tsr_vf_splat(1);
    if (in->variant & COLORED)
        alpha = (in->variant & EXTRAS ? shown_color(in) : varying_color(in, 0)).a;
    TSR_UNROLL
    for (uint32_t i = 0; i < (in->variant & TEXTURES); i++)
        alpha *= tsr_unpack_color(tsr_texel(in, i)).a;
    return tsr_reaches_cutoff(in,
                              tsr_vf_nearest(tsr_vf_clamp(alpha, 0, 1) * 255.0f) * (1.0f / 255));
}

#define QUICK_SHADER(name, features)                                                           \
    TSR_SHADER(name, .vertex = quick_vertex, .pixel = quick_pixel, .coverage = quick_coverage, \
               .locate = quick_locate,                                                         \
               .varyings = TEXCOORDS_AT(features) + 2 * ((features)&TEXTURES),                 \
               .lookups = (features)&TEXTURES, .variant = (features), .positionless = true,    \
               .flat_varyings = (features)&EXTRAS    ? 0xff                                    \
                                : (features)&COLORED ? 0xf                                     \
                                                     : 0)

QUICK_SHADER(tgl_colored, COLORED);
QUICK_SHADER(tgl_colored_extras, COLORED | EXTRAS);
QUICK_SHADER(tgl_textured, 1);
QUICK_SHADER(tgl_textured_colored, 1 | COLORED);
QUICK_SHADER(tgl_textured_extras, 1 | COLORED | EXTRAS);
QUICK_SHADER(tgl_twice_textured, 2);
QUICK_SHADER(tgl_twice_textured_extras, 2 | COLORED | EXTRAS);

/* ---- The general one ---- */

enum {
    SHAPE_AT = 4, /* In place of the back's colour, which a stroke has not. */
    SECONDARY_AT = FOG_AT + 1,
    GENERAL_TEXCOORDS_AT = SECONDARY_AT + 3,
};

TSR_INLINE bool is_smooth(const tgl_uniforms *uniforms)
{
    return uniforms->origin == FROM_SMOOTH_LINE || uniforms->origin == FROM_SMOOTH_POINT;
}

TSR_INLINE void write4(tsr_vf *varyings, tsr_vf4 a)
{
    write_color(varyings, (tsr_vcolor){a.x, a.y, a.z, a.w});
}

TSR_INLINE tsr_vf4 general_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    const tgl_shading *shading = uniforms->shading;
    const tsr_vf4 nothing = splat4((float4){0});
    const tgl_colors front = tgl_vertex_colors(in, FRONT);
    write_color(varyings, front.primary);
    if (uniforms->is_two_sided)
        write_color(varyings + 4, tgl_vertex_colors(in, BACK).primary);
    else
        write4(varyings + SHAPE_AT, is_smooth(uniforms) ? read_attribute(in, SHAPE) : nothing);
    varyings[FOG_AT] = shading->has_fog ? tgl_vertex_fog(in) : nothing.x;
    tsr_write_vf3(varyings + SECONDARY_AT, front.secondary);
    TSR_UNROLL
    for (uint32_t i = 0; i < TEXTURE_UNITS; i++)
        write4(varyings + GENERAL_TEXCOORDS_AT + 4 * i,
               i < shading->stage_count ? tgl_vertex_texcoord(in, shading->stages[i].unit)
                                        : nothing);
    return clip_position(in);
}

TSR_INLINE tsr_vf4 slopes_of(const tsr_pixels *in, uint32_t at, uint32_t axis)
{
    return (tsr_vf4){tsr_varying_slope(in, at, axis), tsr_varying_slope(in, at + 1, axis),
                     tsr_varying_slope(in, at + 2, axis), tsr_varying_slope(in, at + 3, axis)};
}

TSR_INLINE tsr_vcolor read_texel(const tsr_pixels *in, uint32_t stage)
{
    const uint32_t at = GENERAL_TEXCOORDS_AT + 4 * stage;
    const tsr_vcolor c = varying_color(in, at);
    const tgl_texcoords coordinates = {{c.r, c.g, c.b, c.a},
                                       {slopes_of(in, at, 0), slopes_of(in, at, 1)}};
    return tgl_sample(&uniforms_of(in->draw)->shading->stages[stage], &coordinates);
}

/* The share of the pixel that a smooth line or point covers. */
TSR_INLINE tsr_vf coverage_of_shape(const tsr_pixels *in)
{
    const tsr_vf x = tsr_vf_abs(tsr_varying(in, SHAPE_AT)),
                 y = tsr_vf_abs(tsr_varying(in, SHAPE_AT + 1));
    const tsr_vf reach_x = tsr_varying(in, SHAPE_AT + 2), reach_y = tsr_varying(in, SHAPE_AT + 3);
    if (uniforms_of(in->draw)->origin == FROM_SMOOTH_POINT)
        return tsr_vf_clamp(reach_x - tsr_vf_sqrt(x * x + y * y), 0, 1);
    return tsr_vf_clamp(reach_x - x, 0, 1) * tsr_vf_clamp(reach_y - y, 0, 1);
}

/* It is so long that a copy in each of the renderer's loops would gain nothing. */
static __attribute__((noinline)) tsr_vi general_pixel(const tsr_pixels *in)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    const tgl_shading *shading = uniforms->shading;
    tsr_vcolor c = clamp_vcolor(shown_color(in));
    if (shading->stage_count) {
        const tsr_vcolor primary = c;
        tsr_vcolor texels[TEXTURE_UNITS];
        texels[0] = read_texel(in, 0);
        if (shading->stage_count > 1)
            texels[1] = read_texel(in, 1);
        c = tgl_combine(shading, &primary, texels);
    }
    if (shading->adds_secondary) {
        const tsr_vf3 added = tsr_varying_vf3(in, SECONDARY_AT);
        c = clamp_vcolor((tsr_vcolor){c.r + added.x, c.g + added.y, c.b + added.z, c.a});
    }
    if (shading->has_fog)
        c = through_fog(&shading->fog, c, tsr_varying(in, FOG_AT));
    if (is_smooth(uniforms))
        c.a *= coverage_of_shape(in);
    return tsr_pack_color(c);
}

static __attribute__((noinline)) tsr_vm general_coverage(const tsr_pixels *in)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    tsr_vm kept = tsr_every_lane();
    if (in->draw->alpha_test != TSR_COMPARE_ALWAYS)
        kept = tsr_reaches_cutoff(in, tsr_unpack_color(general_pixel(in)).a);
    if (is_smooth(uniforms))
        kept &= tsr_vf_less(tsr_vf_splat(0), coverage_of_shape(in));
    if (uniforms->is_stippled) {
        const tsr_vi x = tsr_round_to_vi(tsr_pixel_x(in) - 0.5f),
                     y = tsr_round_to_vi(tsr_pixel_y(in) - 0.5f);
        kept &= tsr_vi_less(tsr_gather(uniforms->shading->stipple, y & 31) << (x & 31),
                            tsr_vi_splat(0));
    }
    return kept;
}

TSR_SHADER(tgl_general, .vertex = general_vertex, .pixel = general_pixel,
           .coverage = general_coverage, .varyings = GENERAL_TEXCOORDS_AT + 4 * TEXTURE_UNITS,
           .flat_varyings = 0xff | 7 << SECONDARY_AT);

/* ---- Choosing ---- */

#if TSR_LANES == 1

/* Whether q might not be 1. */
static bool is_projective(const tgl_uniforms *uniforms, const tgl_mesh *mesh, uint32_t unit)
{
    const uint32_t size = mesh->sizes[TEXCOORD + unit];
    if (size == 4 || (!size && uniforms->constants[TEXCOORD + unit][3] != 1))
        return true;
    const tgl_mapping *mapping = &uniforms->shading->mappings[unit];
    const float *m = mapping->matrix.m;
    return uniforms->origin == FROM_PROGRAM &&
           (mapping->modes[3] ||
            (mapping->transforms && (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)));
}

static bool is_white(const tgl_uniforms *uniforms, const tgl_mesh *mesh)
{
    const tgl_shading *shading = uniforms->shading;
    if (shading->whitens_rgb && shading->whitens_alpha)
        return true;
    const uint32_t whitened =
        (shading->whitens_rgb ? 0xffffff : 0) | (shading->whitens_alpha ? 0xff000000 : 0);
    return !shading->is_lit && !mesh->sizes[COLOR] &&
           (pack_color(uniforms->constants[COLOR]) | whitened) == UINT32_MAX;
}

const tsr_shader *tgl_choose_shader(const tgl_uniforms *uniforms, const tgl_mesh *mesh)
{
    const tgl_shading *shading = uniforms->shading;
    const uint32_t textures = shading->stage_count;
    if (!shading->only_multiplies || (textures && shading->adds_secondary) ||
        uniforms->is_stippled || is_smooth(uniforms))
        return &tgl_general;
    for (uint32_t i = 0; i < textures; i++) {
        if (is_projective(uniforms, mesh, shading->stages[i].unit))
            return &tgl_general;
    }
    static const tsr_shader *const shaders[TEXTURE_UNITS + 1][3] = {
        {&tgl_colored, &tgl_colored, &tgl_colored_extras},
        {&tgl_textured, &tgl_textured_colored, &tgl_textured_extras},
        {&tgl_twice_textured, &tgl_twice_textured_extras, &tgl_twice_textured_extras},
    };
    return shaders[textures]
                  [shading->has_fog || uniforms->is_two_sided ? 2 : !is_white(uniforms, mesh)];
}

#endif
