/*
 * The shaders of the sky and the water. These have many pixels and few vertices, so colours are
 * developed at the vertices, and a pixel only mixes them.
 */
#include "demos/city/air.h"

TSR_INLINE tsr_vf3 color_of(tsr_vcolor c)
{
    return (tsr_vf3){c.r, c.g, c.b};
}

/* ---- The sky ---- */

enum {
    AT_SKY = 0,
    AT_CLOUD = 3, /* Its colour where the sun reaches it. */
    AT_DIRECTION = 6,
    SKY_VARYINGS = 9,
};

TSR_INLINE tsr_vf4 sky_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    tsr_vf4 clip = place_vertex(in, varyings);
    sight view =
        sight_of(in->draw->pass->uniforms, (tsr_vf3){varyings[0], varyings[1], varyings[2]});
    tsr_vf halo = unit(view.direction.y * 8.0f) / (1.0f + 45.0f * (1.0f - view.sunward));
    tsr_vf3 sky = tsr_vf3_add_scaled(air_color(view.direction.y, view.sunward),
                                     rgb(1.3f, 0.68f, 0.18f), halo);
    if (!in->draw->material->texture)
        sky = tsr_vf3_mix(sky, rgb(0.13f, 0.14f, 0.24f),
                          tsr_read_attribute(in, &in->draw->mesh->uvs, 2, 1));
    tsr_vf warm = squared(squared(0.5f + 0.5f * view.sunward));

    tsr_write_vf3(varyings + AT_SKY, develop(sky));
    tsr_write_vf3(varyings + AT_CLOUD,
                  develop(tsr_vf3_mix(rgb(1.3f, 0.66f, 0.44f), rgb(3.2f, 1.4f, 0.46f), warm)));
    tsr_write_vf3(varyings + AT_DIRECTION, view.direction);
    return clip;
}

/* Clouds lie on a ceiling that curves down to the horizon. */
TSR_INLINE void sky_locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    const city_look *look = in->draw->pass->uniforms;
    const tsr_texture *clouds = in->draw->material->texture;
    tsr_vf3 direction = tsr_varying_vf3(in, AT_DIRECTION);
    tsr_vf reach = 0.22f / (tsr_vf_abs(direction.y) + 0.13f);
    if (clouds)
        lookups[0] = tsr_locate_full_size(clouds, direction.x * reach + look->time * 0.0012f,
                                          direction.z * reach);
}

TSR_INLINE tsr_vi sky_pixel(const tsr_pixels *in)
{
    const tsr_texture *clouds = in->draw->material->texture;
    tsr_vf3 color = tsr_varying_vf3(in, AT_SKY);
    if (clouds) {
        tsr_vf3 direction = tsr_varying_vf3(in, AT_DIRECTION);
        tsr_vcolor cloud = tsr_unpack_color(tsr_texel(in, 0));
        tsr_vf3 shaded = tsr_vf3_add_scaled(rgb(0.22f, 0.13f, 0.13f), color, tsr_vf_splat(0.56f));
        color = tsr_vf3_mix(color, tsr_vf3_mix(shaded, tsr_varying_vf3(in, AT_CLOUD), cloud.g),
                            cloud.r * unit(direction.y * 9.0f - 0.3f));

        tsr_vf3 from_sun = tsr_vf3_sub(direction, tsr_vf3_splat(CITY_SUN));
        tsr_vf disc = 1.0f / (1.0f + 3000.0f * tsr_vf3_dot(from_sun, from_sun));
        color = tsr_vf3_add_scaled(color, rgb(0.3f, 0.42f, 0.6f), disc);
    }
    /* Grain of one step hides the steps of the gradient. */
    tsr_vf grain =
        scatter(tsr_round_to_vi(tsr_pixel_x(in) - 0.5f), tsr_round_to_vi(tsr_pixel_y(in) - 0.5f));
    return pack(tsr_vf3_add_scaled(color, rgb(1.0f / 255, 1.0f / 255, 1.0f / 255), grain),
                tsr_vf_splat(1));
}

TSR_SHADER(city_sky_shader, .vertex = sky_vertex, .varyings = SKY_VARYINGS, .rigid = true,
           .pixel = sky_pixel, .coverage = cover_all, .locate = sky_locate, .lookups = 1);

/* ---- The water ---- */

enum {
    AT_HAZE = 3, /* After the position. Already scaled by how much it hides. */
    AT_CLEARNESS = 6,
    WATER_VARYINGS = 7,
};

/* Its lookups. The second carries the mirrored ray's rise, lean to the sun, and strength. */
enum {
    MIRROR,
    RIPPLE,
    WATER_LOOKUPS,
};

TSR_INLINE tsr_vf4 water_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const city_look *look = in->draw->pass->uniforms;
    tsr_vf4 clip = place_vertex(in, varyings);
    sight view = sight_of(look, (tsr_vf3){varyings[0], varyings[1], varyings[2]});
    tsr_vf far = share_of_range(look, view);
    tsr_vf clear = clearness(look, far, varyings[1]);
    tsr_write_vf3(varyings + AT_HAZE,
                  tsr_vf3_scale(develop(haze_color(far, view.sunward)), 1.0f - clear));
    varyings[AT_CLEARNESS] = clear;
    return clip;
}

/* Nearly a sine of `turns`, from -1/8 to 1/8. */
TSR_INLINE tsr_vf wave(tsr_vf turns)
{
    tsr_vf part = turns - tsr_vf_nearest(turns);
    return part * (1.0f - 2.0f * tsr_vf_abs(part));
}

/* Long waves bend the short ones, which flatten where pixels could not hold them. */
TSR_INLINE tsr_vf3 water_normal(tsr_vf x, tsr_vf z, float time, tsr_vf distance)
{
    tsr_vf a = wave(0.041f * x + 0.023f * z + 0.11f * time);
    tsr_vf b = wave(0.019f * x - 0.053f * z + 0.13f * time);
    tsr_vf c = wave(0.117f * x - 0.041f * z + 0.23f * time + 2.3f * b + a);
    tsr_vf d = wave(0.033f * x + 0.139f * z - 0.27f * time + 2.7f * a - b);
    tsr_vf e = wave(0.347f * x + 0.131f * z + 0.41f * time + 3.1f * d + 4.0f * b);
    tsr_vf f = wave(0.163f * x - 0.389f * z - 0.47f * time + 2.9f * c - 4.0f * a);

    tsr_vf middle = 0.13f * unit(1.15f - distance * (1.0f / 1000));
    tsr_vf near = 0.17f * unit(1.15f - distance * (1.0f / 450));
    return (tsr_vf3){0.04f * a + middle * c + near * e, tsr_vf_splat(1),
                     0.04f * b + middle * d + near * f};
}

TSR_INLINE void water_locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    const city_look *look = in->draw->pass->uniforms;
    tsr_vf3 position = tsr_varying_vf3(in, 0);
    sight view = sight_of(look, position);
    tsr_vf3 normal = water_normal(position.x, position.z, look->time, view.distance);
    tsr_vf cosine = unit(-tsr_vf3_dot(view.direction, normal));
    tsr_vf3 mirrored = tsr_vf3_add_scaled(view.direction, normal, 2.0f * cosine);
    tsr_vf reflectance = 0.3f + 0.62f * squared(1.0f - cosine);
    lookups[RIPPLE] = tsr_carry((tsr_vf3){mirrored.y, toward_sun(mirrored), reflectance});
    if (!look->mirror)
        return;

    /* Ripples that lean along the line of sight move the image most. */
    tsr_vf across = normal.x * view.direction.z - normal.z * view.direction.x;
    tsr_vf along = normal.x * view.direction.x + normal.z * view.direction.z;
    lookups[MIRROR] =
        tsr_locate_full_size(look->mirror, 1.0f - tsr_pixel_x(in) * look->mirror_u + 0.12f * across,
                             tsr_pixel_y(in) * look->mirror_v - look->mirror_top + 0.9f * along);
}

TSR_INLINE tsr_vi water_pixel(const tsr_pixels *in)
{
    const city_look *look = in->draw->pass->uniforms;
    tsr_vf3 color = rgb(0.03f, 0.13f, 0.19f);
    if (look->glossy) {
        tsr_vf3 ripple = tsr_carried(in, RIPPLE);
        tsr_vf up = ripple.x, sunward = ripple.y, reflectance = ripple.z;
        tsr_vf3 seen = look->mirror ? color_of(tsr_unpack_color(tsr_texel(in, MIRROR)))
                                    : develop(air_color(up, sunward));
        /* The sun glitters only where the mirror shows bright sky. */
        tsr_vf glitter =
            squared(squared(unit(sunward * 70.0f - 69.0f))) * unit(4.0f * seen.x - 2.4f);
        color = tsr_vf3_add_scaled(tsr_vf3_mix(color, seen, reflectance), rgb(0.55f, 0.4f, 0.17f),
                                   glitter);
    }
    return pack(
        tsr_vf3_add_scaled(tsr_varying_vf3(in, AT_HAZE), color, tsr_varying(in, AT_CLEARNESS)),
        tsr_vf_splat(1));
}

TSR_SHADER(city_water_shader, .vertex = water_vertex, .varyings = WATER_VARYINGS, .rigid = true,
           .pixel = water_pixel, .coverage = cover_all, .locate = water_locate,
           .lookups = WATER_LOOKUPS);
