/* The shaders of everything solid: walls with windows, and matte things with a texture. */
#include "demos/city/air.h"

enum {
    AT_POSITION = 0,
    AT_NORMAL = 3,
    AT_COLOR = 6,
    AT_UV = 9,
    MATTE_VARYINGS = 11,
    AT_WINDOW = 11,
    FACADE_VARYINGS = 13,
};

typedef struct fragment {
    tsr_vf3 position, normal, color;
    tsr_uv uv;
} fragment;

TSR_INLINE tsr_vf4 vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tsr_mesh *mesh = in->draw->mesh;
    tsr_vi packed = tsr_bits_of(tsr_read_attribute(in, &mesh->colors, 1, 0));
    tsr_vf3 color = linear_color(tsr_unpack_color(packed));
    tsr_color tint = in->draw->color;

    tsr_write_vf3(varyings + AT_NORMAL, tsr_vf3_normalize(tsr_read_world_normal(in)));
    tsr_write_vf3(varyings + AT_COLOR, tsr_vf3_multiply(color, rgb(tint.r, tint.g, tint.b)));
    varyings[AT_UV] = tsr_read_attribute(in, &mesh->uvs, 2, 0);
    varyings[AT_UV + 1] = tsr_read_attribute(in, &mesh->uvs, 2, 1);
    varyings[AT_WINDOW] = tsr_to_vf(tsr_vi_shift_right(packed, 28)) * (1.0f / 15);
    varyings[AT_WINDOW + 1] = tsr_to_vf((packed >> 24) & 15) * (1.0f / 15);
    return place_vertex(in, varyings);
}

TSR_INLINE fragment fragment_of(const tsr_pixels *in)
{
    return (fragment){tsr_varying_vf3(in, AT_POSITION), tsr_varying_vf3(in, AT_NORMAL),
                      tsr_varying_vf3(in, AT_COLOR), tsr_varying_uv(in, AT_UV)};
}

TSR_INLINE tsr_vf sun_share_of(const city_look *look, const fragment *at)
{
    return sun_share(look, at->position, at->normal,
                     0.25f + 0.75f * unit(at->position.y * 0.06f - 0.3f));
}

/* Blue from above, warm from the sun's side, and less of both down in the streets. */
TSR_INLINE tsr_vf3 light_on(const fragment *at, tsr_vf share)
{
    tsr_vf facing = toward_sun(at->normal);
    tsr_vf3 sky =
        tsr_vf3_add_scaled(rgb(0.23f, 0.26f, 0.38f), rgb(0.0f, 0.04f, 0.08f), at->normal.y);
    sky = tsr_vf3_add_scaled(sky, rgb(0.08f, 0.03f, -0.03f), facing);
    tsr_vf open = 0.55f + 0.45f * unit(at->position.y * (1.0f / 30) + 0.4f * at->normal.y);
    return tsr_vf3_add_scaled(tsr_vf3_scale(sky, open), sunlight(), unit(facing) * share);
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

/* Panes mirror the sky above a made-up skyline, and each leans a little. */
TSR_INLINE tsr_vf3 seen_in_glass(const fragment *at, tsr_vf3 mirrored, tsr_vf lean, tsr_vf share)
{
    tsr_vf along = (mirrored.x + mirrored.z) * 3.0f + (at->position.x - at->position.z) * 0.012f +
                   lean * 0.05f;
    tsr_vf skyline = 0.09f * battlement(along) + 0.05f * battlement(along * 2.7f);
    tsr_vf glint = squared(squared(unit(10.0f * toward_sun(mirrored) - 9.0f + 0.2f * lean)));

    mirrored.y = 0.55f * mirrored.y + 0.0011f * at->position.y + 0.035f * lean + 0.07f;
    tsr_vf3 sky = air_color(mirrored);
    tsr_vf3 town = tsr_vf3_add_scaled(rgb(0.05f, 0.08f, 0.13f), sky, tsr_vf_splat(0.16f));
    tsr_vf3 seen = tsr_vf3_mix(town, sky, unit((mirrored.y - skyline) * 16.0f + 0.9f));
    return tsr_vf3_add_scaled(seen, sunlight(), 2.0f * glint * share);
}

static __attribute__((noinline)) tsr_vi shade_facade(const tsr_draw_state *draw, const fragment *at,
                                                     tsr_vf width, tsr_vf height)
{
    const city_look *look = draw->pass->uniforms;
    stripe bay = stripe_at(at->uv.u, at->uv.du_dx, at->uv.du_dy, width);
    stripe storey = stripe_at(at->uv.v, at->uv.dv_dx, at->uv.dv_dy, height);
    tsr_vf glass = bay.glass * storey.glass;
    tsr_vm glazed = tsr_vf_less(tsr_vf_splat(0.002f), glass);

    sight view = sight_of(look, at->position);
    tsr_vf share = sun_share_of(look, at);
    tsr_vf3 light = look->lit ? tsr_vf3_multiply(at->color, light_on(at, share)) : at->color;
    tsr_vf alpha = tsr_vf_splat(1);

    if (tsr_any(glazed)) {
        tsr_vf own = scatter(bay.number, storey.number);
        tsr_vf sharp = bay.sharp * storey.sharp;
        tsr_vf curtain_wall = unit(width * 7.5f - 5.5f);
        tsr_vf lamp = unit(40.0f * own - 18.2f) * sharp * (1.0f - 0.85f * curtain_wall);
        tsr_vf3 pane = tsr_vf3_add_scaled(tsr_vf3_scale(light, 0.1f + 0.12f * own * sharp),
                                          rgb(0.9f, 0.5f, 0.16f), lamp);
        if (look->glossy) {
            tsr_vf cosine = -tsr_vf3_dot(view.direction, at->normal);
            tsr_vf3 mirrored = tsr_vf3_add_scaled(view.direction, at->normal, 2.0f * cosine);
            tsr_vf3 tint = tsr_vf3_mix(rgb(0.14f, 0.17f, 0.21f),
                                       tsr_vf3_scale(at->color, tsr_vf_splat(1.5f)), curtain_wall);
            tint = tsr_vf3_mix(tint, rgb(0.9f, 0.9f, 0.9f), tsr_fresnel(unit(cosine)));
            pane = tsr_vf3_add(
                pane, tsr_vf3_multiply(tint, seen_in_glass(at, mirrored, own * sharp, share)));
        }
        /* Lanes with no glass must come out the same whether or not a neighbour has some. */
        tsr_vf3 mixed = tsr_vf3_mix(light, pane, glass);
        light = (tsr_vf3){tsr_vf_select(glazed, mixed.x, light.x),
                          tsr_vf_select(glazed, mixed.y, light.y),
                          tsr_vf_select(glazed, mixed.z, light.z)};
        alpha = tsr_vf_select(glazed, 1.0f - glass * (1 - draw->color.a), alpha);
    }
    return develop(through_air(look, light, view, at->position.y), alpha, tsr_vf_splat(0));
}

TSR_INLINE tsr_vi facade_pixel(const tsr_pixels *in)
{
    fragment at = fragment_of(in);
    return shade_facade(in->draw, &at, unit(tsr_varying(in, AT_WINDOW)),
                        unit(tsr_varying(in, AT_WINDOW + 1)));
}

TSR_SHADER(city_facade_shader, .vertex = vertex, .varyings = FACADE_VARYINGS, .rigid = true,
           .pixel = facade_pixel, .coverage = cover_all);

/* ---- Streets, lawns and leaves ---- */

static __attribute__((noinline)) tsr_vi shade_matte(const tsr_draw_state *draw, const fragment *at)
{
    const city_look *look = draw->pass->uniforms;
    tsr_vcolor texel = tsr_unpack_color(tsr_sample(draw->material->texture, at->uv));
    tsr_vf3 light = tsr_vf3_multiply(at->color, linear_color(texel));
    if (look->lit)
        light = tsr_vf3_multiply(light, light_on(at, sun_share_of(look, at)));
    return develop(through_air(look, light, sight_of(look, at->position), at->position.y),
                   tsr_vf_splat(1), tsr_vf_splat(0));
}

TSR_INLINE tsr_vi matte_pixel(const tsr_pixels *in)
{
    fragment at = fragment_of(in);
    return shade_matte(in->draw, &at);
}

TSR_SHADER(city_matte_shader, .vertex = vertex, .varyings = MATTE_VARYINGS, .rigid = true,
           .pixel = matte_pixel, .coverage = cover_all);
