/* The shaders of the sky and the water. */
#include "demos/city/air.h"

TSR_INLINE tsr_vf grain_of(const tsr_pixels *in)
{
    return scatter(tsr_round_to_vi(tsr_pixel_x(in) - 0.5f),
                   tsr_round_to_vi(tsr_pixel_y(in) - 0.5f)) *
           (1.0f / 255);
}

static __attribute__((noinline)) tsr_vi sample_largest(const tsr_texture *texture, tsr_vf u,
                                                       tsr_vf v)
{
    tsr_footprint taps = tsr_locate_in_level(texture, u, v, tsr_vi_splat(0));
    return tsr_fetch_bilinear(texture, &taps);
}

/* ---- The sky ---- */

TSR_INLINE tsr_vf4 sky_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    tsr_vf3 position = tsr_read_position(in);
    tsr_write_vf3(varyings, position);
    varyings[3] = tsr_read_attribute(in, &in->draw->mesh->uvs, 2, 1);
    return tsr_transform_point(&in->instance->model_to_clip, position);
}

TSR_INLINE tsr_vf3 add_clouds(const tsr_draw_state *draw, tsr_vf3 sky, tsr_vf3 direction)
{
    const city_look *look = draw->pass->uniforms;
    tsr_vf reach = 0.17f / (tsr_vf_abs(direction.y) + 0.13f);
    tsr_vcolor cloud = tsr_unpack_color(sample_largest(
        draw->material->texture, direction.x * reach + look->time * 0.0012f, direction.z * reach));

    tsr_vf sunward = squared(0.5f + 0.5f * toward_sun(direction));
    tsr_vf3 bright =
        tsr_vf3_mix(rgb(1.15f, 0.62f, 0.44f), rgb(2.6f, 1.4f, 0.55f), squared(sunward));
    tsr_vf3 shaded = tsr_vf3_add_scaled(rgb(0.15f, 0.11f, 0.13f), sky, tsr_vf_splat(0.42f));
    return tsr_vf3_mix(sky, tsr_vf3_mix(shaded, bright, squared(cloud.g)),
                       cloud.r * unit(direction.y * 9.0f - 0.25f));
}

static __attribute__((noinline)) tsr_vi shade_sky(const tsr_draw_state *draw, const tsr_vf3 *toward,
                                                  tsr_vf hill, tsr_vf grain)
{
    tsr_vf3 direction = tsr_vf3_normalize(*toward);
    tsr_vf3 light = air_color(direction);
    if (draw->material->texture) {
        tsr_vf disc = squared(unit(toward_sun(direction) * 1400.0f - 1399.0f));
        light = tsr_vf3_add_scaled(add_clouds(draw, light, direction), sunlight(), 12.0f * disc);
    } else {
        light = tsr_vf3_mix(light, rgb(0.14f, 0.15f, 0.25f), squared(unit(hill)));
    }
    return develop(light, tsr_vf_splat(1), grain);
}

TSR_INLINE tsr_vi sky_pixel(const tsr_pixels *in)
{
    tsr_vf3 toward = tsr_varying_vf3(in, 0);
    return shade_sky(in->draw, &toward, tsr_varying(in, 3), grain_of(in));
}

TSR_SHADER(city_sky_shader, .vertex = sky_vertex, .varyings = 4, .rigid = true, .pixel = sky_pixel,
           .coverage = cover_all);

/* ---- The water ---- */

/* Two layers of ripples drift across each other. They flatten where pixels could not hold them. */
TSR_INLINE tsr_vf3 ripple_normal(const tsr_draw_state *draw, tsr_vf3 position, tsr_vf distance)
{
    const city_look *look = draw->pass->uniforms;
    const tsr_texture *ripples = draw->material->texture;
    tsr_vcolor fine = tsr_unpack_color(sample_largest(
        ripples, position.x * (1.0f / 61) + look->time * 0.02f, position.z * (1.0f / 61)));
    tsr_vcolor broad = tsr_unpack_color(sample_largest(
        ripples, (position.x + 0.4f * position.z) * (1.0f / 270) - look->time * 0.006f,
        (position.z - 0.4f * position.x) * (1.0f / 270)));
    tsr_vf near = 1.0f / (1.0f + squared(distance * (1.0f / 260)));
    tsr_vf middle = 1.0f / (1.0f + squared(distance * (1.0f / 800)));
    return (tsr_vf3){0.2f * (fine.r - 0.5f) * near + 0.11f * (broad.r - 0.5f) * middle,
                     tsr_vf_splat(1),
                     0.2f * (fine.g - 0.5f) * near + 0.11f * (broad.g - 0.5f) * middle};
}

static __attribute__((noinline)) tsr_vi shade_water(const tsr_draw_state *draw,
                                                    const tsr_vf3 *position, tsr_vf x, tsr_vf y)
{
    const city_look *look = draw->pass->uniforms;
    sight view = sight_of(look, *position);
    tsr_vf3 normal = ripple_normal(draw, *position, view.distance);
    tsr_vf cosine = unit(-tsr_vf3_dot(view.direction, normal));
    tsr_vf3 mirrored = tsr_vf3_add_scaled(view.direction, normal, 2.0f * cosine);
    tsr_vf share = sun_share(look, *position, rgb(0, 1, 0), tsr_vf_splat(1));
    tsr_vf3 light =
        tsr_vf3_add_scaled(rgb(0.006f, 0.026f, 0.042f), rgb(0.012f, 0.016f, 0.008f), share);

    if (look->glossy) {
        tsr_vf3 seen;
        if (look->mirror) {
            /* Ripples that lean along the line of sight move the image most. */
            tsr_vf across = normal.x * view.direction.z - normal.z * view.direction.x;
            tsr_vf along = normal.x * view.direction.x + normal.z * view.direction.z;
            seen = undevelop(tsr_unpack_color(sample_largest(
                look->mirror, 1.0f - x / (float)draw->pass->color.width + 0.14f * across,
                y / (float)draw->pass->color.height + 0.6f * along)));
        } else {
            seen = air_color(mirrored);
        }
        tsr_vf grazing = 1.0f - cosine;
        light = tsr_vf3_mix(light, tsr_vf3_multiply(seen, rgb(0.78f, 0.9f, 0.95f)),
                            0.14f + 0.8f * grazing * squared(grazing));
        tsr_vf glitter = unit(toward_sun(tsr_vf3_normalize(mirrored)) * 90.0f - 89.0f);
        light = tsr_vf3_add_scaled(light, sunlight(), 1.6f * squared(squared(glitter)) * share);
    }
    return develop(through_air(look, light, view, position->y), tsr_vf_splat(1), tsr_vf_splat(0));
}

TSR_INLINE tsr_vi water_pixel(const tsr_pixels *in)
{
    tsr_vf3 position = tsr_varying_vf3(in, 0);
    return shade_water(in->draw, &position, tsr_pixel_x(in), tsr_pixel_y(in));
}

TSR_SHADER(city_water_shader, .vertex = place_vertex, .varyings = 3, .rigid = true,
           .pixel = water_pixel, .coverage = cover_all);
