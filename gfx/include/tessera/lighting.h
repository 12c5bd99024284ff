/* The parts of the shaders of effects.h, for use in other shaders. Directions are of length 1. */
#ifndef TESSERA_LIGHTING_H
#define TESSERA_LIGHTING_H

#include "effects.h"
#include "shader.h"

/* ---- Colours in linear light, as red, green and blue in x, y and z ---- */

TSR_INLINE tsr_vf3 tsr_vf3_multiply(tsr_vf3 a, tsr_vf3 b)
{
    return (tsr_vf3){a.x * b.x, a.y * b.y, a.z * b.z};
}

TSR_INLINE tsr_vf3 tsr_vf3_mix(tsr_vf3 a, tsr_vf3 b, tsr_vf share_of_b)
{
    return tsr_vf3_add(a, tsr_vf3_scale(tsr_vf3_sub(b, a), share_of_b));
}

TSR_INLINE tsr_vf3 tsr_vf3_select(tsr_vm mask, tsr_vf3 a, tsr_vf3 b)
{
    return (tsr_vf3){tsr_vf_select(mask, a.x, b.x), tsr_vf_select(mask, a.y, b.y),
                     tsr_vf_select(mask, a.z, b.z)};
}

/* sum + a x factor. */
TSR_INLINE tsr_vf3 tsr_vf3_add_scaled(tsr_vf3 sum, tsr_vf3 a, tsr_vf factor)
{
    return tsr_vf3_add(sum, tsr_vf3_scale(a, factor));
}

/* From 0 to 1. A minimax polynomial, within 0.06 of an 8-bit step. */
TSR_INLINE tsr_vf tsr_srgb_to_linear(tsr_vf c)
{
    tsr_vf curve =
        (0.001046f + c * 0.028407f) + c * c * ((0.560368f + c * 0.526502f) - c * c * 0.116777f);
    return tsr_vf_select(tsr_vf_less(c, tsr_vf_splat(0.04045f)), c * (1 / 12.92f), curve);
}

/* From 0 to 1. A minimax polynomial in the square root, within 0.2 of an 8-bit step. */
TSR_INLINE tsr_vf tsr_linear_to_srgb(tsr_vf c)
{
    tsr_vf s = tsr_vf_sqrt(c);
    tsr_vf curve = (-0.037007f - c * (0.944831f + c * 0.309478f)) + s * (1.44791f + c * 0.842665f);
    return tsr_vf_select(tsr_vf_less(c, tsr_vf_splat(0.0031308f)), c * 12.92f, curve);
}

TSR_INLINE tsr_vf3 tsr_decode_color(tsr_vcolor c)
{
    return (tsr_vf3){tsr_srgb_to_linear(c.r), tsr_srgb_to_linear(c.g), tsr_srgb_to_linear(c.b)};
}

TSR_INLINE tsr_vi tsr_encode_color(tsr_vf3 c, tsr_vf alpha)
{
    return tsr_pack_color((tsr_vcolor){tsr_linear_to_srgb(c.x), tsr_linear_to_srgb(c.y),
                                       tsr_linear_to_srgb(c.z), alpha});
}

/* Leaves colours below the knee alone. Above it the brightest channel nears 1, and they pale. */
TSR_INLINE tsr_vf3 tsr_compress_highlights(tsr_vf3 c, float knee, float paling)
{
    const float room = 1 - knee;
    tsr_vf peak = tsr_vf_max(tsr_vf_max(c.x, c.y), tsr_vf_max(c.z, tsr_vf_splat(knee)));
    tsr_vm bright = tsr_vf_less(tsr_vf_splat(knee), peak);
    if (!tsr_any(bright))
        return c;
    tsr_vf shown = 1.0f - room * room / (peak + (room - knee));
    tsr_vf kept = 1.0f / (1.0f + paling * (peak - shown));
    return tsr_vf3_select(
        bright, tsr_vf3_mix((tsr_vf3){shown, shown, shown}, tsr_vf3_scale(c, shown / peak), kept),
        c);
}

/* A gentle curve, for skies and other strong light. */
TSR_INLINE tsr_vf3 tsr_tone_map(tsr_vf3 c)
{
    return tsr_compress_highlights(c, 0.6f, 0.2f);
}

/* Khronos PBR Neutral: under white light of 1, a material with its sheen shows its base colour. */
TSR_INLINE tsr_vf3 tsr_tone_map_neutral(tsr_vf3 c)
{
    const float sheen = 0.04f;
    const tsr_vf least = tsr_vf_min(tsr_vf_min(c.x, c.y), tsr_vf_min(c.z, tsr_vf_splat(2 * sheen)));
    const tsr_vf offset = least - least * least * (0.25f / sheen);
    return tsr_compress_highlights(tsr_vf3_sub(c, (tsr_vf3){offset, offset, offset}), 0.8f - sheen,
                                   0.15f);
}

/* ---- Reflection ---- */

TSR_INLINE tsr_vf3 tsr_reflect(tsr_vf3 to_eye, tsr_vf3 normal)
{
    return tsr_vf3_sub(tsr_vf3_scale(normal, 2.0f * tsr_vf3_dot(normal, to_eye)), to_eye);
}

/* Schlick's: how far reflectance has risen from its value head on toward 1. */
TSR_INLINE tsr_vf tsr_fresnel(tsr_vf cosine)
{
    tsr_vf away = 1.0f - cosine;
    tsr_vf squared = away * away;
    return squared * squared * away;
}

/* Pi x GGX's distribution x Smith's height-correlated visibility. `alpha` is roughness^2. */
TSR_INLINE tsr_vf tsr_microfacets(tsr_vf n_dot_h, tsr_vf n_dot_l, tsr_vf n_dot_v, tsr_vf alpha)
{
    tsr_vf a2 = alpha * alpha;
    tsr_vf spread = n_dot_h * n_dot_h * (a2 - 1.0f) + 1.0f;
    tsr_vf masking = n_dot_l * tsr_vf_sqrt(a2 + (1.0f - a2) * n_dot_v * n_dot_v) +
                     n_dot_v * tsr_vf_sqrt(a2 + (1.0f - a2) * n_dot_l * n_dot_l);
    return 0.5f * a2 / (spread * spread * masking);
}

/* The sky without its sun, blurred from not at all at 0 to over a hemisphere at 1. */
TSR_INLINE tsr_vf3 tsr_sky(const tsr_lighting *lighting, tsr_vf3 direction, tsr_vf blur)
{
    tsr_vf above = tsr_vf_clamp(0.5f + direction.y / (0.06f + 1.94f * blur), 0, 1);
    tsr_vf high =
        tsr_vf_mix(tsr_vf_sqrt(tsr_vf_clamp(direction.y, 0, 1)), 0.55f + 0.25f * direction.y, blur);
    tsr_vf3 air =
        tsr_vf3_mix(tsr_vf3_splat(lighting->horizon), tsr_vf3_splat(lighting->zenith), high);
    return tsr_vf3_mix(tsr_vf3_splat(lighting->ground), air, above);
}

/* What a white, matt surface with this normal shows under an environment. */
TSR_INLINE tsr_vf3 tsr_irradiance(const tsr_environment *environment, tsr_vf3 n)
{
    const tsr_vf terms[8] = {n.x,
                             n.y,
                             n.z,
                             n.x * n.y,
                             n.y * n.z,
                             n.z * n.x,
                             n.x * n.x - n.z * n.z,
                             3.0f * n.y * n.y - 1.0f};
    tsr_vf3 sum = tsr_vf3_splat(environment->irradiance[0]);
    TSR_UNROLL
    for (int i = 0; i < 8; i++)
        sum = tsr_vf3_add_scaled(sum, tsr_vf3_splat(environment->irradiance[i + 1]), terms[i]);
    return sum;
}

/* An environment in a direction of any length, blurred as by a roughness of the root of `blur`. */
TSR_INLINE tsr_vf3 tsr_reflection(const tsr_environment *environment, tsr_vf3 direction,
                                  tsr_vf blur)
{
    const tsr_vf zero = tsr_vf_splat(0), sharp = tsr_vf_clamp((0.8f - blur) * (1 / 0.6f), 0, 1);
    const tsr_vf3 dull = tsr_irradiance(environment, tsr_vf3_normalize(direction));
    if (!tsr_any(tsr_vf_less(zero, sharp)))
        return dull;

    /* The octahedron's lower half is folded out into the image's corners. */
    const tsr_vf scale = 1.0f / (tsr_vf_abs(direction.x) + tsr_vf_abs(direction.y) +
                                 tsr_vf_abs(direction.z) + 0x1p-60f);
    const tsr_vf x = direction.x * scale, z = direction.z * scale;
    const tsr_vf fold = tsr_vf_max(-direction.y * scale, zero);
    const tsr_vf u = x + tsr_vf_select(tsr_vf_less(x, zero), -fold, fold);
    const tsr_vf v = z + tsr_vf_select(tsr_vf_less(z, zero), -fold, fold);
    const tsr_vcolor texel =
        tsr_unpack_color(tsr_sample_level(&environment->radiance, 0.5f * u + 0.5f, 0.5f * v + 0.5f,
                                          tsr_vf_log2(1.0f + 70.0f * blur)));
    const tsr_vf3 root = tsr_vf3_scale((tsr_vf3){texel.r, texel.g, texel.b}, texel.a);
    const tsr_vf3 seen =
        tsr_vf3_scale(tsr_vf3_multiply(root, root), tsr_vf_splat(TSR_MOST_RADIANCE));
    return tsr_vf3_select(tsr_vf_less(zero, sharp), tsr_vf3_mix(dull, seen, sharp), dull);
}

/* ---- Fog ---- */

/* Mixes it into sRGB values, at a distance from the eye. */
TSR_INLINE tsr_vi tsr_apply_fog(const tsr_fog *fog, tsr_vi packed, tsr_vf distance)
{
    const float depth = fog->opaque - fog->clear;
    const tsr_vf share =
        tsr_vf_clamp((distance - fog->clear) * (depth > 0 ? 1 / depth : 1e30f), 0, 1);
    const tsr_vcolor own = tsr_unpack_color(packed);
    const tsr_vf3 mixed =
        tsr_vf3_mix((tsr_vf3){own.r, own.g, own.b}, tsr_vf3_splat(fog->color), share);
    return tsr_pack_color((tsr_vcolor){mixed.x, mixed.y, mixed.z, own.a});
}

/* ---- Lamps ---- */

/* A walk through the lamps of one tile. After each step, the last two fields describe one. */
typedef struct tsr_lamp_walk {
    const tsr_lamp_bins *bins;
    const uint32_t *mask;
    uint32_t word, bits;

    tsr_vf3 to_lamp; /* Of length 1. */
    tsr_vf3 light;   /* That arrives. It is exactly zero beyond the lamp's range. */
} tsr_lamp_walk;

/* `bins` may be NULL. The pixels that are shaded together all lie in one tile. */
TSR_INLINE tsr_lamp_walk tsr_lamps_near(const tsr_lamp_bins *bins, const tsr_pixels *in)
{
    const uint32_t column = (uint32_t)in->internal.cell_x / TSR_LAMP_TILE;
    const uint32_t row = (uint32_t)in->internal.cell_y / TSR_LAMP_TILE;
    tsr_lamp_walk walk; /* An initialiser would clear the vectors too. */
    walk.bins = bins && column < bins->columns && row < bins->rows ? bins : NULL;
    walk.mask =
        walk.bins ? &bins->masks[(size_t)(row * bins->columns + column) * bins->words] : NULL;
    walk.word = walk.bits = 0;
    return walk;
}

/* Steps to the next lamp that reaches any of the positions. False: there are no more. */
TSR_INLINE bool tsr_next_lamp(tsr_lamp_walk *walk, tsr_vf3 position)
{
    while (walk->bits || (walk->bins && walk->word < walk->bins->words)) {
        if (!walk->bits) {
            walk->bits = walk->mask[walk->word++];
            continue;
        }
        const struct tsr_binned_lamp *lamp =
            &walk->bins->lamps[32 * (walk->word - 1) + __builtin_ctz(walk->bits)];
        walk->bits &= walk->bits - 1;

        const tsr_vf3 offset = tsr_vf3_sub(tsr_vf3_splat(lamp->position), position);
        const tsr_vf squared = tsr_vf3_dot(offset, offset);
        const tsr_vm reached = tsr_vf_less(squared, tsr_vf_splat(lamp->range_squared));
        if (!tsr_any(reached))
            continue;
        const tsr_vf zero = tsr_vf_splat(0);
        walk->to_lamp =
            tsr_vf3_select(reached, tsr_vf3_scale(offset, 1.0f / tsr_vf_sqrt(squared + 0x1p-60f)),
                           (tsr_vf3){zero, zero, zero});
        const tsr_vf cosine = tsr_vf3_dot(walk->to_lamp, tsr_vf3_splat(lamp->direction));
        const tsr_vf cone = tsr_vf_clamp(lamp->cone_offset - cosine * lamp->cone_scale, 0, 1);
        const tsr_vf far = squared * (1 / lamp->range_squared);
        const tsr_vf fade = lamp->inverse_square
                                ? (1.0f - far * far) / (squared + 0x1p-40f * lamp->range_squared)
                                : (1.0f - far) * (1.0f - far);
        walk->light = tsr_vf3_scale(tsr_vf3_splat(lamp->light),
                                    tsr_vf_select(reached, fade * cone * cone, zero));
        return true;
    }
    return false;
}

/* ---- Shadows ---- */

#define TSR_SHADOW_TAPS 4 /* The most each way: a row is one 128-bit load. */

/*
 * Where to look up a point of a surface. It is lifted along the normal by just what the surface
 * can rise toward the sun under the filter, so that a plane never shades itself.
 */
TSR_INLINE tsr_vf3 tsr_shadow_point(const tsr_shadow_map *map, tsr_vf3 position, tsr_vf3 normal,
                                    int taps)
{
    tsr_vf lift = (tsr_vf_abs(tsr_vf3_dot(normal, tsr_vf3_splat(map->column_step))) +
                   tsr_vf_abs(tsr_vf3_dot(normal, tsr_vf3_splat(map->row_step)))) *
                  (0.5f * (float)taps);
    tsr_vf4 at =
        tsr_transform_point(&map->world_to_texels, tsr_vf3_add_scaled(position, normal, lift));
    return (tsr_vf3){at.x, at.y, at.z - map->depth_bias};
}

/* The first texel under a box that is taps - 1 wide, and how much of that texel it misses. */
TSR_INLINE tsr_vi tsr_shadow_first_tap(tsr_vf centre, uint32_t size, int taps, tsr_vf *missed)
{
    tsr_vf start =
        tsr_vf_clamp(centre - (0.5f * (float)taps - 1), 0, (float)size - TSR_SHADOW_TAPS);
    tsr_vf first = tsr_vf_floor(start);
    *missed = start - first;
    return tsr_round_to_vi(first);
}

/* The share of the sun that reaches a point, over `taps` x `taps` texels: a constant, 2 to 4. */
TSR_INLINE tsr_vf tsr_shadow_filter(const tsr_shadow_map *map, tsr_vf3 point, int taps)
{
    const tsr_depth_surface *depth = &map->depth;
    tsr_vf across, down;
    tsr_vi column = tsr_shadow_first_tap(point.x, depth->width, taps, &across);
    tsr_vi row = tsr_shadow_first_tap(point.y, depth->height, taps, &down);

    uint32_t offsets[TSR_LANES] TSR_ALIGNED;
    tsr_vi_store(offsets, tsr_halves_dot(row, tsr_vi_splat((int32_t)depth->width)) + column);
    __asm__("" : "+m"(offsets)); /* Reading lanes back is cheaper than extracting them. */

    const tsr_vf zero = tsr_vf_splat(0), one = tsr_vf_splat(1);
    tsr_vf shaded = zero;
    TSR_UNROLL
    for (int y = 0; y < taps; y++) {
        tsr_vf casters[TSR_SHADOW_TAPS], sum = zero;
        tsr_load_rows(depth->values + (size_t)y * depth->width, offsets, casters);
        TSR_UNROLL
        for (int x = 0; x < taps; x++) {
            tsr_vf weight = x == 0 ? 1.0f - across : x == taps - 1 ? across : one;
            sum = tsr_vf_select(tsr_vf_less(casters[x], point.z), sum + weight, sum);
        }
        shaded += sum * (y == 0 ? 1.0f - down : y == taps - 1 ? down : one);
    }
    return 1.0f - shaded * (1.0f / (float)((taps - 1) * (taps - 1)));
}

TSR_INLINE tsr_vm tsr_shadow_holds(const tsr_shadow_map *map, tsr_vf3 point)
{
    const float across = 0.5f * (float)map->depth.width, down = 0.5f * (float)map->depth.height;
    return tsr_vf_less(tsr_vf_abs(point.x - across), tsr_vf_splat(across - TSR_SHADOW_TAPS)) &
           tsr_vf_less(tsr_vf_abs(point.y - down), tsr_vf_splat(down - TSR_SHADOW_TAPS)) &
           tsr_vf_less(point.z, tsr_vf_splat(1));
}

/*
 * Both steps, with the widest filter, in the first map that holds the point. Beyond the edges of
 * the last, its outermost texels go on.
 */
TSR_INLINE tsr_vf tsr_sun_share(const tsr_shadow_map *map, tsr_vf3 position, tsr_vf3 normal)
{
    tsr_vf share = tsr_vf_splat(1);
    for (tsr_vm waiting = tsr_every_lane(); map && tsr_any(waiting); map = map->wider) {
        const tsr_vf3 point = tsr_shadow_point(map, position, normal, TSR_SHADOW_TAPS);
        const tsr_vm served = map->wider ? waiting & tsr_shadow_holds(map, point) : waiting;
        if (tsr_any(served))
            share = tsr_vf_select(served, tsr_shadow_filter(map, point, TSR_SHADOW_TAPS), share);
        waiting &= ~served;
    }
    return share;
}

#endif
