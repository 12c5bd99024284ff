/*
 * glTF's metallic-roughness model. Which maps a material has is decided by branches that go the
 * same way for a whole draw, and the long functions are compiled once, not once for each loop.
 */
#include "daylight.h"
#include "varyings.h"

#define SHARED static __attribute__((noinline))

#define DIELECTRIC_REFLECTANCE 0.04f
#define LEAST_ROUGHNESS 0.08f /* A smoother surface's image of the sun falls between pixels. */

/* The order of the lookups. */
enum {
    BASE,
    METALLIC_ROUGHNESS,
    NORMAL,
    OCCLUSION,
    EMISSIVE,
    TRANSMISSION, /* Only with EXTRAS. */
    MAP_COUNT
};

/* What the triangle and the maps say about a pixel. */
typedef struct fragment {
    tsr_vf3 position, normal;
    tsr_vf3 tangent, bitangent; /* Where a normal map's red and green point. Of any length. */
    tsr_vcolor tint;
    bool is_tinted; /* If not, the tint is white. */
    tsr_vi texels[MAP_COUNT];
    const tsr_lamp_walk *lamps;
} fragment;

/* What the material makes of that. */
typedef struct surface {
    tsr_vf3 normal, base;
    tsr_vf3 diffuse; /* The part of the base colour that is scattered back. */
    tsr_vf metallic, roughness, occlusion;
} surface;

/* ---- Maps ---- */

TSR_INLINE const tsr_pbr *pbr_of(const tsr_material *material)
{
    static const tsr_pbr rough_non_metal = {.roughness = 1};
    return material->pbr ? material->pbr : &rough_non_metal;
}

TSR_INLINE bool is_glassy(const tsr_material *material)
{
    return material->alpha_mode == TSR_ALPHA_BLEND && pbr_of(material)->transmission > 0;
}

TSR_INLINE float strength_of(const tsr_map *map)
{
    return map->strength ? *map->strength : 1;
}

TSR_INLINE tsr_uv transform_uv(const tsr_map *map, tsr_uv uv)
{
    const float *t = map->uv_transform;
    if (!t)
        return uv;
    return (tsr_uv){
        uv.u * t[0] + uv.v * t[1] + t[2],  uv.u * t[3] + uv.v * t[4] + t[5],
        uv.du_dx * t[0] + uv.dv_dx * t[1], uv.du_dx * t[3] + uv.dv_dx * t[4],
        uv.du_dy * t[0] + uv.dv_dy * t[1], uv.du_dy * t[3] + uv.dv_dy * t[4],
    };
}

/* Most materials keep occlusion in the spare channel of the metallic-roughness texture. */
TSR_INLINE bool occlusion_is_packed(const tsr_pbr *pbr)
{
    const tsr_map *own = &pbr->occlusion_map, *other = &pbr->metallic_roughness_map;
    bool same = own->texture == other->texture && own->uv_set == other->uv_set;
    if (!own->uv_transform || !other->uv_transform)
        return same && own->uv_transform == other->uv_transform;
    for (int i = 0; i < 6; i++)
        same = same && own->uv_transform[i] == other->uv_transform[i];
    return same;
}

/* Maps of one size and layout, as most of a material's are, are read at the same places. */
TSR_INLINE bool lies_like(const tsr_map *map, const tsr_texture *base)
{
    return base && !map->uv_transform && !map->uv_set &&
           map->texture->widths[0] == base->widths[0] &&
           map->texture->heights[0] == base->heights[0] &&
           map->texture->level_count == base->level_count;
}

SHARED void locate_maps(const tsr_material *material, const tsr_uv *first_set,
                        const tsr_uv *second_set, tsr_lookup *lookups)
{
    const tsr_pbr *pbr = pbr_of(material);
    const tsr_map *maps[MAP_COUNT] = {NULL,
                                      &pbr->metallic_roughness_map,
                                      &pbr->normal_map,
                                      &pbr->occlusion_map,
                                      &pbr->emissive_map,
                                      &pbr->transmission_map};
    const tsr_lookup base =
        material->texture ? tsr_locate(material->texture, *first_set) : lookups[BASE];
    lookups[BASE] = tsr_in_linear_light(base);
    TSR_UNROLL
    for (int i = BASE + 1; i < MAP_COUNT; i++) {
        const tsr_map *map = maps[i];
        if (!map->texture || (i == OCCLUSION && occlusion_is_packed(pbr)))
            continue;
        lookups[i] = lies_like(map, material->texture)
                         ? base
                         : tsr_locate(map->texture,
                                      transform_uv(map, map->uv_set ? *second_set : *first_set));
        lookups[i].texture = map->texture;
        lookups[i].in_linear_light = i == EMISSIVE;
    }
}

/* The part of `a` that lies in the surface. */
TSR_INLINE tsr_vf3 along_surface(tsr_vf3 a, tsr_vf3 normal)
{
    return tsr_vf3_sub(a, tsr_vf3_scale(normal, tsr_vf3_dot(a, normal)));
}

/* sum + length x the direction of `a`. */
TSR_INLINE tsr_vf3 add_along(tsr_vf3 sum, tsr_vf3 a, tsr_vf length)
{
    return tsr_vf3_add_scaled(sum, a, length / tsr_vf_sqrt(tsr_vf3_dot(a, a) + 0x1p-126f));
}

TSR_INLINE tsr_vf3 bend_normal(const fragment *at, const tsr_map *map)
{
    const tsr_vcolor texel = tsr_unpack_color(at->texels[NORMAL]);
    tsr_vf3 bent = tsr_vf3_scale(at->normal, 2.0f * texel.b - 1.0f);
    bent = add_along(bent, at->tangent, (2.0f * texel.r - 1.0f) * strength_of(map));
    bent = add_along(bent, at->bitangent, (2.0f * texel.g - 1.0f) * strength_of(map));
    return tsr_vf3_normalize(bent);
}

/* ---- Light ---- */

TSR_INLINE tsr_vf3 reflectance_of(const surface *s)
{
    const float r = DIELECTRIC_REFLECTANCE;
    return tsr_vf3_mix(tsr_vf3_splat((tsr_vec3){r, r, r}), s->base, s->metallic);
}

TSR_INLINE tsr_vf3 toward_white(tsr_vf3 color, tsr_vf share)
{
    return tsr_vf3_mix(color, tsr_vf3_splat((tsr_vec3){1, 1, 1}), share);
}

/* The light that is not mirrored enters a non-metal, and comes out with its colour. */
TSR_INLINE tsr_vf3 diffuse_of(const surface *s, tsr_vf fresnel)
{
    return tsr_vf3_scale(s->diffuse, (1.0f - fresnel) * (1 - DIELECTRIC_REFLECTANCE));
}

/* What the eye gets of `light`, which comes from the sun or a lamp. */
TSR_INLINE tsr_vf3 reflected(const surface *s, tsr_vf3 to_light, tsr_vf3 light, tsr_vf3 to_eye,
                             tsr_vf n_dot_v)
{
    tsr_vf3 halfway = tsr_vf3_normalize(tsr_vf3_add(to_light, to_eye));
    tsr_vf n_dot_l = tsr_vf_clamp(tsr_vf3_dot(s->normal, to_light), 0, 1);
    tsr_vf n_dot_h = tsr_vf_clamp(tsr_vf3_dot(s->normal, halfway), 0, 1);
    tsr_vf fresnel = tsr_fresnel(tsr_vf_clamp(tsr_vf3_dot(to_eye, halfway), 0, 1));

    tsr_vf3 sent =
        tsr_vf3_add_scaled(diffuse_of(s, fresnel), toward_white(reflectance_of(s), fresnel),
                           tsr_microfacets(n_dot_h, n_dot_l, n_dot_v, s->roughness * s->roughness));
    return tsr_vf3_scale(tsr_vf3_multiply(sent, light), n_dot_l);
}

/* The surface comes by value, so that a pass with no lamps need not keep its own in memory. */
SHARED tsr_vf3 from_lamps(const fragment *at, surface s, tsr_vf3 to_eye, tsr_vf n_dot_v)
{
    tsr_vf3 sum = tsr_vf3_splat((tsr_vec3){0, 0, 0});
    for (tsr_lamp_walk walk = *at->lamps; tsr_next_lamp(&walk, at->position);)
        sum = tsr_vf3_add(sum, reflected(&s, walk.to_lamp, walk.light, to_eye, n_dot_v));
    return sum;
}

SHARED void look_around(const tsr_environment *environment, tsr_vf3 normal, tsr_vf3 mirrored,
                        tsr_vf blur, tsr_vf3 seen[2])
{
    seen[0] = tsr_irradiance(environment, normal);
    seen[1] = tsr_reflection(environment, mirrored, blur);
}

/* A rough surface mirrors a blurred sky, nearer its normal, and gains little at grazing angles. */
TSR_INLINE tsr_vf3 from_sky(const tsr_lighting *lighting, const surface *s, tsr_vf3 to_eye,
                            tsr_vf n_dot_v)
{
    tsr_vf blur = s->roughness * s->roughness;
    tsr_vf gloss = 1.0f - s->roughness;
    tsr_vf fresnel = tsr_fresnel(n_dot_v) * gloss * gloss;
    tsr_vf3 mirrored = tsr_vf3_mix(tsr_reflect(to_eye, s->normal), s->normal, blur);

    tsr_vf3 around, ahead;
    if (lighting->environment) {
        tsr_vf3 seen[2];
        look_around(lighting->environment, s->normal, mirrored, blur, seen);
        around = seen[0];
        ahead = seen[1];
    } else {
        around = tsr_sky(lighting, s->normal, tsr_vf_splat(1));
        ahead = tsr_sky(lighting, mirrored, blur);
    }
    tsr_vf3 diffuse = tsr_vf3_multiply(diffuse_of(s, fresnel), around);
    tsr_vf3 specular = tsr_vf3_multiply(toward_white(reflectance_of(s), fresnel), ahead);
    /* A rough metal loses half between its facets. The tone curve counts on a non-metal's sheen. */
    const tsr_vf kept = 1.0f - 0.5f * blur * s->metallic;
    return tsr_vf3_scale(tsr_vf3_add_scaled(diffuse, specular, kept), s->occlusion);
}

/* A bump cannot catch the sun on a surface that is turned away from it. */
TSR_INLINE tsr_vf sun_share(const tsr_lighting *lighting, const fragment *at)
{
    const tsr_vf facing =
        tsr_vf_clamp(8.0f * tsr_vf3_dot(at->normal, tsr_vf3_splat(lighting->sun)), 0, 1);
    if (!tsr_any(tsr_vf_less(tsr_vf_splat(0), facing)))
        return facing;
    return facing * tsr_sun_share(lighting->shadows, at->position, at->normal);
}

/* ---- Glass ---- */

/*
 * Blending lets all colours through alike, and blurs nothing. So the grey part of the base colour
 * passes, and half of the rest; the other half glows, to tint what is behind. Rough glass passes
 * less, as if it were frosted. Returns the share that passes.
 */
TSR_INLINE tsr_vf transmit(surface *s, tsr_vf transmission, tsr_vf n_dot_v)
{
    const tsr_vf3 own = s->diffuse;
    const tsr_vf grey = tsr_vf_min(own.x, tsr_vf_min(own.y, own.z));
    const tsr_vf3 tint =
        tsr_vf3_scale(tsr_vf3_sub(own, (tsr_vf3){grey, grey, grey}), tsr_vf_splat(0.5f));
    const tsr_vf clearness = transmission * (1.0f - 0.7f * s->roughness * s->roughness);
    const tsr_vf through = clearness * (grey + tsr_vf_max(tint.x, tsr_vf_max(tint.y, tint.z)));
    s->diffuse = tsr_vf3_mix(own, tint, clearness);
    return through * (1.0f - tsr_fresnel(n_dot_v)) * (1 - DIELECTRIC_REFLECTANCE);
}

/* Its own light is to be added whole, so a highlight has to cover as much as it is bright. */
TSR_INLINE tsr_vi encode_glass(tsr_vf3 light, tsr_vf through, tsr_vf opacity)
{
    const tsr_vf cover =
        tsr_vf_max(tsr_vf_max(light.x, light.y), tsr_vf_max(light.z, 1.0f - through));
    return tsr_encode_color(tsr_vf3_scale(light, 1.0f / cover), cover * opacity);
}

/* ---- A pixel ---- */

/* A branch on tsr_any only saves work: a lane comes out the same whichever way it goes. */
SHARED tsr_vi shade(const tsr_draw_state *draw, const fragment *at)
{
    const tsr_vi *texels = at->texels;
    const tsr_lighting *given = draw->pass->uniforms;
    const tsr_lighting *lighting = given ? given : &tsr_default_lighting;
    const tsr_vec3 eye = given ? given->eye : draw->eye;
    const tsr_pbr *pbr = pbr_of(draw->material);
    tsr_vcolor base = tsr_unpack_color(texels[BASE]);
    tsr_vcolor packed = tsr_unpack_color(texels[METALLIC_ROUGHNESS]);
    tsr_vf open = occlusion_is_packed(pbr) ? packed.r : tsr_unpack_color(texels[OCCLUSION]).r;
    surface s = {
        .normal = at->normal,
        .base = tsr_decode_color(base),
        .metallic = tsr_vf_clamp(packed.b * pbr->metallic, 0, 1),
        .roughness = tsr_vf_clamp(packed.g * pbr->roughness, LEAST_ROUGHNESS, 1),
        .occlusion = 1.0f + (open - 1.0f) * strength_of(&pbr->occlusion_map),
    };
    if (at->is_tinted)
        s.base = tsr_vf3_multiply(s.base, tsr_decode_color(at->tint));
    s.diffuse = tsr_vf3_scale(s.base, 1.0f - s.metallic);
    if (pbr->normal_map.texture)
        s.normal = bend_normal(at, &pbr->normal_map);

    const tsr_vf share = sun_share(lighting, at);
    tsr_vf3 light = tsr_vf3_splat(pbr->emissive);
    if (pbr->emissive_map.texture)
        light = tsr_vf3_multiply(light, tsr_decode_color(tsr_unpack_color(texels[EMISSIVE])));

    tsr_vf3 to_eye = tsr_vf3_normalize(tsr_vf3_sub(tsr_vf3_splat(eye), at->position));
    tsr_vf n_dot_v = tsr_vf_clamp(tsr_vf_abs(tsr_vf3_dot(s.normal, to_eye)), 0.001f, 1);
    const bool is_glass = is_glassy(draw->material);
    tsr_vf through = tsr_vf_splat(0);
    if (is_glass)
        through = transmit(
            &s, tsr_vf_clamp(tsr_unpack_color(texels[TRANSMISSION]).r * pbr->transmission, 0, 1),
            n_dot_v);
    const tsr_vm sunlit = tsr_vf_less(tsr_vf_splat(0), share);
    light = tsr_vf3_add(light, from_sky(lighting, &s, to_eye, n_dot_v));
    if (tsr_any(sunlit)) {
        const tsr_vf3 direct = reflected(&s, tsr_vf3_splat(lighting->sun),
                                         tsr_vf3_splat(lighting->sunlight), to_eye, n_dot_v);
        light = tsr_vf3_select(sunlit, tsr_vf3_add_scaled(light, direct, share), light);
    }
    if (at->lamps->bins)
        light = tsr_vf3_add(light, from_lamps(at, s, to_eye, n_dot_v));
    light = tsr_tone_map_neutral(tsr_vf3_scale(light, tsr_vf_splat(lighting->exposure)));
    const tsr_vi color = is_glass ? encode_glass(light, through, base.a * at->tint.a)
                                  : tsr_encode_color(light, base.a * at->tint.a);
    return lighting->fog ? through_fog(lighting, color, at->position) : color;
}

/* ---- The shader ---- */

TSR_INLINE void locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    const tsr_material *material = in->draw->material;
    if (in->alpha_only) {
        if (material->texture)
            lookups[BASE] = tsr_locate(material->texture, tsr_varying_uv(in, AT_UV));
        return;
    }
    const tsr_uv first_set = tsr_varying_uv(in, AT_UV);
    if (in->variant & EXTRAS) {
        const tsr_uv second_set = tsr_varying_uv(in, AT_UV2);
        locate_maps(material, &first_set, &second_set, lookups);
    } else {
        locate_maps(material, &first_set, &first_set, lookups);
    }
}

TSR_INLINE tsr_vf3 position_slope(const tsr_pixels *in, uint32_t axis)
{
    return (tsr_vf3){tsr_varying_slope(in, AT_POSITION, axis),
                     tsr_varying_slope(in, AT_POSITION + 1, axis),
                     tsr_varying_slope(in, AT_POSITION + 2, axis)};
}

/* A mesh with no tangents gets them from how position and uv change across the screen. */
SHARED void derive_axes(fragment *at, tsr_vf3 dx, tsr_vf3 dy, tsr_uv uv, tsr_vf facing)
{
    const tsr_vm mirrored = tsr_vf_less(uv.du_dx * uv.dv_dy, uv.du_dy * uv.dv_dx);
    const tsr_vf side = tsr_vf_select(mirrored, -facing, facing);
    const tsr_vf3 toward_u = tsr_vf3_sub(tsr_vf3_scale(dx, uv.dv_dy), tsr_vf3_scale(dy, uv.dv_dx));
    const tsr_vf3 against_v = tsr_vf3_sub(tsr_vf3_scale(dx, uv.du_dy), tsr_vf3_scale(dy, uv.du_dx));
    at->tangent = tsr_vf3_scale(along_surface(toward_u, at->normal), side);
    at->bitangent = tsr_vf3_scale(along_surface(against_v, at->normal), side);
}

/* On a back face, all three axes are reversed. */
TSR_INLINE void find_axes(const tsr_pixels *in, const tsr_map *map, fragment *at)
{
    const tsr_vf facing = tsr_vf_select(tsr_is_back_face(in), tsr_vf_splat(-1), tsr_vf_splat(1));
    if (in->variant == TANGENTS || (in->variant & TANGENTS && in->draw->mesh->tangents.data)) {
        const uint32_t first = AT_TANGENT(in->variant);
        at->tangent = along_surface(tsr_varying_normal(in, first), at->normal);
        at->bitangent = tsr_vf3_scale(tsr_vf3_cross(at->normal, at->tangent),
                                      tsr_varying(in, first + 3) * facing);
        return;
    }
    const tsr_uv uv = in->variant & EXTRAS && map->uv_set ? tsr_varying_uv(in, AT_UV2)
                                                          : tsr_varying_uv(in, AT_UV);
    derive_axes(at, position_slope(in, 0), position_slope(in, 1), transform_uv(map, uv), facing);
}

TSR_INLINE tsr_vi pixel(const tsr_pixels *in)
{
    const tsr_color c = in->draw->color;
    const tsr_pbr *pbr = pbr_of(in->draw->material);
    fragment at; /* An initialiser would clear all of it first. */
    at.position = tsr_varying_vf3(in, AT_POSITION);
    at.normal = tsr_varying_normal(in, AT_NORMAL);
    if (!in->draw->mesh->normals.data) /* glTF asks for flat faces. */
        at.normal = tsr_vf3_cross(position_slope(in, 1), position_slope(in, 0));
    at.normal = tsr_vf3_normalize(at.normal);
    if (pbr->normal_map.texture)
        find_axes(in, &pbr->normal_map, &at);
    at.tint = surface_tint(in);
    at.is_tinted = in->variant & EXTRAS || c.r + c.g + c.b < 3;
    if (in->variant & EXTRAS && is_glassy(in->draw->material))
        at.tint.a = vertex_channel(in, 3) * pbr->opacity;
    TSR_UNROLL
    for (uint32_t i = 0; i < MAP_COUNT; i++)
        at.texels[i] = tsr_texel(in, i);
    const tsr_lighting *lighting = in->draw->pass->uniforms;
    const tsr_lamp_walk lamps = tsr_lamps_near(lighting ? lighting->lamps : NULL, in);
    at.lamps = &lamps;
    return shade(in->draw, &at);
}

#define PBR(name, kind, count)                                                                     \
    TSR_SHADER(name, .vertex = surface_vertex, .varyings = (count), .rigid = true, .pixel = pixel, \
               .coverage = surface_coverage, .locate = locate,                                     \
               .lookups = (kind)&EXTRAS ? MAP_COUNT : TRANSMISSION, .variant = (kind),             \
               .in_linear_light = true)

PBR(tsr_pbr_plain, PLAIN, PLAIN_VARYINGS);
PBR(tsr_pbr_tangents, TANGENTS, PLAIN_VARYINGS + 4);
PBR(tsr_pbr_extras, EXTRAS | TANGENTS, EXTRAS_VARYINGS + 4);

#if TSR_LANES == 1

const tsr_shader *tsr_shading_pbr(const tsr_material *material, const tsr_mesh *mesh)
{
    if (material->unlit)
        return tsr_shading_unlit(material, mesh);
    if (mesh->colors.data || mesh->uvs2.data || is_glassy(material))
        return &tsr_pbr_extras;
    return mesh->tangents.data && pbr_of(material)->normal_map.texture ? &tsr_pbr_tangents
                                                                       : &tsr_pbr_plain;
}

#endif
