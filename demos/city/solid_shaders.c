/* The shaders of everything solid: walls with windows, and matte things with a texture. */
#include "demos/city/air.h"

#define SHADOW_TAPS 3

enum {
    AT_POSITION = 0,
    AT_NORMAL = 3,
    AT_COLOR = 6,
    AT_UV = 9,
    VARYINGS = 11,
};

/* A facade's facet values: the share of a bay and of a storey that is glass. */
enum {
    WINDOW_WIDTH,
    WINDOW_HEIGHT,
    WINDOW_VALUES,
};

typedef struct fragment {
    tsr_vf3 position, normal, color;
    tsr_uv uv;
} fragment;

TSR_INLINE tsr_vf4 vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tsr_mesh *mesh = in->draw->mesh;
    tsr_vi packed = tsr_bits_of(tsr_read_attribute(in, &mesh->colors, 1, 0));

    tsr_write_vf3(varyings + AT_NORMAL, tsr_vf3_normalize(tsr_read_world_normal(in)));
    tsr_write_vf3(varyings + AT_COLOR, linear_color(tsr_unpack_color(packed)));
    varyings[AT_UV] = tsr_read_attribute(in, &mesh->uvs, 2, 0);
    varyings[AT_UV + 1] = tsr_read_attribute(in, &mesh->uvs, 2, 1);
    for (int side = 0; side < 2; side++) {
        tsr_vf *window = varyings + VARYINGS + side * WINDOW_VALUES;
        window[WINDOW_WIDTH] = tsr_to_vf(tsr_vi_shift_right(packed, 28)) * (1.0f / 15);
        window[WINDOW_HEIGHT] = tsr_to_vf((packed >> 24) & 15) * (1.0f / 15);
    }
    return place_vertex(in, varyings);
}

TSR_INLINE fragment fragment_of(const tsr_pixels *in)
{
    return (fragment){tsr_varying_vf3(in, AT_POSITION), tsr_varying_vf3(in, AT_NORMAL),
                      tsr_varying_vf3(in, AT_COLOR), tsr_varying_uv(in, AT_UV)};
}

/* Where there is no map, a low sun is taken to miss most of what is below the roofs. */
TSR_INLINE tsr_vf sun_share(const city_look *look, const fragment *at, tsr_vf facing)
{
    tsr_vf guess = tsr_vf_clamp(at->position.y * 0.05f, 0.25f, 1);
    if (!look->shadows)
        return guess;
    tsr_vf outward = squared(at->position.x - look->shadow_centre.x) +
                     squared(at->position.z - look->shadow_centre.z);
    tsr_vf mapped = 3.0f - outward * (3 * look->per_shadow_radius * look->per_shadow_radius);
    tsr_vm needed = tsr_vf_less(tsr_vf_splat(0), tsr_vf_min(mapped, facing));
    if (!tsr_any(needed))
        return guess;
    tsr_vf3 point = tsr_shadow_point(look->shadows, at->position, at->normal, SHADOW_TAPS);
    tsr_vf share = tsr_shadow_filter(look->shadows, point, SHADOW_TAPS);
    return tsr_vf_select(needed, tsr_vf_mix(guess, share, unit(mapped)), guess);
}

/* The sky is blue from above, warm from the sun's side, and dimmer down in the streets. */
TSR_INLINE tsr_vf3 light_on(const fragment *at, tsr_vf facing, tsr_vf sun)
{
    tsr_vf up = at->normal.y;
    tsr_vf3 sky = {0.24f + 0.07f * facing, 0.26f + 0.04f * up, 0.37f + 0.08f * up};
    tsr_vf open = tsr_vf_clamp(0.55f + 0.015f * at->position.y + 0.25f * up, 0.4f, 1);
    return tsr_vf3_add_scaled(tsr_vf3_scale(sky, open), sunlight(), sun);
}

/* ---- Facades ---- */

/* One axis of the grid of windows, filtered over the pixel so that it cannot shimmer. */
typedef struct stripe {
    tsr_vi number;
    tsr_vf glass; /* The share of the pixel. */
    tsr_vf sharp; /* Falls to 0 as the windows become too small to tell apart. */
} stripe;

TSR_INLINE stripe stripe_at(tsr_vf u, tsr_vf du_dx, tsr_vf du_dy, tsr_vf width)
{
    tsr_vf pixel = tsr_vf_abs(du_dx) + tsr_vf_abs(du_dy) + 0.002f;
    tsr_vf cell = tsr_vf_nearest(u - 0.5f);
    tsr_vf off_centre = tsr_vf_abs(u - 0.5f - cell);
    tsr_vf wall =
        tsr_vf_min(unit((off_centre - 0.5f * width) / pixel + 0.5f), (1.0f - width) / pixel);
    tsr_vf sharp = unit(1.75f - 2.5f * pixel);
    return (stripe){tsr_round_to_vi(cell), tsr_vf_mix(width, 1.0f - wall, sharp), sharp};
}

/* From 0 to 1 and back, once in each unit, with flat tops. */
TSR_INLINE tsr_vf battlement(tsr_vf u)
{
    return unit(12.0f * tsr_vf_abs(u - tsr_vf_nearest(u)) - 2.5f);
}

/* A wall of glass mirrors the sky above a made-up skyline, and each pane leans a little. */
TSR_INLINE tsr_vf3 seen_in_glass(const fragment *at, tsr_vf3 mirrored, tsr_vf lean, tsr_vf sun)
{
    tsr_vf along = (mirrored.x + mirrored.z) * 3.0f + (at->position.x - at->position.z) * 0.012f +
                   lean * 0.05f;
    tsr_vf skyline = 0.09f * battlement(along) + 0.05f * battlement(along * 2.7f);
    tsr_vf sunward = toward_sun(mirrored);
    tsr_vf glint = squared(squared(unit(10.0f * sunward - 9.0f + 0.15f * lean)));

    tsr_vf up = 0.55f * mirrored.y + 0.0011f * at->position.y + 0.03f * lean + 0.06f;
    tsr_vf3 seen = tsr_vf3_mix(rgb(0.1f, 0.13f, 0.19f), air_color(up, sunward),
                               tsr_vf_clamp((up - skyline) * 16.0f + 0.9f, 0.1f, 1));
    return tsr_vf3_add_scaled(seen, sunlight(), 2.0f * glint * unit(4.0f * sun));
}

/* A branch only saves work: a lane comes out the same whichever way its neighbours send it. */
static __attribute__((noinline)) tsr_vi shade_facade(const tsr_draw_state *draw, const fragment *at,
                                                     tsr_vf width, tsr_vf height)
{
    const city_look *look = draw->pass->uniforms;
    sight view = sight_of(look, at->position);
    tsr_vf facing = toward_sun(at->normal);
    tsr_vf sun = unit(facing) * sun_share(look, at, facing);
    tsr_vf3 light = look->lit ? tsr_vf3_multiply(at->color, light_on(at, facing, sun)) : at->color;
    tsr_vf alpha = tsr_vf_splat(1);

    tsr_vm glazed = tsr_vf_less(tsr_vf_splat(0.1f), width);
    if (tsr_any(glazed)) {
        stripe bay = stripe_at(at->uv.u, at->uv.du_dx, at->uv.du_dy, width);
        stripe storey = stripe_at(at->uv.v, at->uv.dv_dx, at->uv.dv_dy, height);
        tsr_vf glass = bay.glass * storey.glass;
        tsr_vf own = scatter(bay.number, storey.number), sharp = bay.sharp * storey.sharp;

        /* Some rooms have blinds, and a few have the lights on. */
        tsr_vf3 pane =
            tsr_vf3_add_scaled(rgb(0.012f, 0.022f, 0.042f), light, 0.12f + 0.2f * own * sharp);
        pane = tsr_vf3_add_scaled(pane, rgb(0.8f, 0.42f, 0.12f), unit(30.0f * own - 13.6f) * sharp);

        tsr_vm curtain_wall = tsr_vf_less(tsr_vf_splat(0.8f), width);
        if (look->glossy && tsr_any(curtain_wall)) {
            tsr_vf cosine = -tsr_vf3_dot(view.direction, at->normal);
            tsr_vf3 mirrored = tsr_vf3_add_scaled(view.direction, at->normal, 2.0f * cosine);
            tsr_vf3 tint = tsr_vf3_mix(at->color, rgb(0.8f, 0.8f, 0.8f), tsr_fresnel(unit(cosine)));
            tsr_vf3 seen = tsr_vf3_multiply(tint, seen_in_glass(at, mirrored, own * sharp, sun));
            pane = tsr_vf3_select(curtain_wall, tsr_vf3_add_scaled(seen, light, tsr_vf_splat(0.1f)),
                                  pane);
        }
        light = tsr_vf3_select(glazed, tsr_vf3_mix(light, pane, glass), light);
        alpha = tsr_vf_select(glazed, 1.0f - glass * (1 - draw->color.a), alpha);
    }
    return pack(develop(through_air(look, light, view, at->position.y)), alpha);
}

TSR_INLINE tsr_vi facade_pixel(const tsr_pixels *in)
{
    fragment at = fragment_of(in);
    return shade_facade(in->draw, &at, tsr_facet_value(in, WINDOW_WIDTH),
                        tsr_facet_value(in, WINDOW_HEIGHT));
}

TSR_SHADER(city_facade_shader, .vertex = vertex, .varyings = VARYINGS,
           .facet_values = WINDOW_VALUES, .rigid = true, .pixel = facade_pixel,
           .coverage = cover_all);

/* ---- Streets, lawns and leaves ---- */

static __attribute__((noinline)) tsr_vi shade_matte(const tsr_draw_state *draw, const fragment *at,
                                                    tsr_vi texel)
{
    const city_look *look = draw->pass->uniforms;
    tsr_vf3 light = tsr_vf3_multiply(at->color, linear_color(tsr_unpack_color(texel)));
    tsr_vf facing = toward_sun(at->normal);
    if (look->lit)
        light = tsr_vf3_multiply(light,
                                 light_on(at, facing, unit(facing) * sun_share(look, at, facing)));
    light = through_air(look, light, sight_of(look, at->position), at->position.y);
    return pack(develop(light), tsr_vf_splat(1));
}

TSR_INLINE void matte_locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    lookups[0] = tsr_locate_varying(in, in->draw->material->texture, AT_UV);
}

TSR_INLINE tsr_vi matte_pixel(const tsr_pixels *in)
{
    fragment at = fragment_of(in);
    return shade_matte(in->draw, &at, tsr_texel(in, 0));
}

TSR_SHADER(city_matte_shader, .vertex = vertex, .varyings = VARYINGS, .locate = matte_locate,
           .lookups = 1, .rigid = true, .pixel = matte_pixel, .coverage = cover_all);
