/* The evening's light, shared by the city's shaders: the sky, the sun, the haze and the film. */
#ifndef DEMOS_CITY_AIR_H
#define DEMOS_CITY_AIR_H

#include <tessera/lighting.h>

#include "demos/city/look.h"

#define SHADOW_TAPS 3

/* From the eye to a point. */
typedef struct sight {
    tsr_vf3 direction;
    tsr_vf distance;
} sight;

TSR_INLINE tsr_vf3 rgb(float red, float green, float blue)
{
    return tsr_vf3_splat((tsr_vec3){red, green, blue});
}

TSR_INLINE tsr_vf unit(tsr_vf a)
{
    return tsr_vf_clamp(a, 0, 1);
}

TSR_INLINE tsr_vf squared(tsr_vf a)
{
    return a * a;
}

/* The city takes gamma to be 2, which costs one product in and one root out. */
TSR_INLINE tsr_vf3 linear_color(tsr_vcolor color)
{
    return (tsr_vf3){squared(color.r), squared(color.g), squared(color.b)};
}

TSR_INLINE tsr_vf toward_sun(tsr_vf3 direction)
{
    return tsr_vf3_dot(direction, tsr_vf3_splat(CITY_SUN));
}

TSR_INLINE tsr_vf3 sunlight(void)
{
    return rgb(2.7f, 1.62f, 0.74f);
}

TSR_INLINE sight sight_of(const city_look *look, tsr_vf3 position)
{
    tsr_vf3 offset = tsr_vf3_sub(position, tsr_vf3_splat(look->eye));
    tsr_vf distance = tsr_vf_sqrt(tsr_vf3_dot(offset, offset));
    return (sight){tsr_vf3_scale(offset, 1.0f / distance), distance};
}

/* The clear sky: gold under the sun, rose opposite, blue above. Downward it is the horizon's. */
TSR_INLINE tsr_vf3 air_color(tsr_vf3 direction)
{
    tsr_vf from_sun = tsr_vf_max(1.0f - toward_sun(direction), tsr_vf_splat(0));
    tsr_vf low = squared(1.0f - unit(direction.y));
    tsr_vf3 horizon = tsr_vf3_mix(rgb(0.56f, 0.39f, 0.36f), rgb(1.15f, 0.56f, 0.2f),
                                  squared(1.0f - 0.5f * from_sun));
    tsr_vf3 blue = tsr_vf3_mix(rgb(0.025f, 0.085f, 0.27f), rgb(0.15f, 0.33f, 0.6f), low);
    tsr_vf3 sky = tsr_vf3_mix(blue, horizon, squared(squared(low)));
    return tsr_vf3_add_scaled(sky, rgb(1.7f, 1.0f, 0.36f), 1.0f / (1.0f + 70.0f * from_sun));
}

/* Haze lies low. It is blue nearby, and at the end of the range it is the sky behind it. */
TSR_INLINE tsr_vf3 through_air(const city_look *look, tsr_vf3 light, sight view, tsr_vf height)
{
    tsr_vf far = unit(view.distance * (1 / look->range));
    tsr_vf clear = 1.0f - squared(squared(far));
    if (look->fog)
        clear *= 1.0f - far * (0.3f + 0.6f * far) * (1.0f - 0.6f * unit(height * (1.0f / 250)));
    tsr_vf3 haze = tsr_vf3_mix(rgb(0.17f, 0.2f, 0.33f), air_color(view.direction), far);
    return tsr_vf3_mix(haze, light, clear * (0.5f + 0.5f * clear));
}

/* Where there is no map, a low sun is taken to miss whatever is below the roofs. */
TSR_INLINE tsr_vf sun_share(const city_look *look, tsr_vf3 position, tsr_vf3 normal, tsr_vf guess)
{
    if (!look->shadows)
        return guess;
    tsr_vf outward =
        squared(position.x - look->shadow_centre.x) + squared(position.z - look->shadow_centre.z);
    tsr_vf mapped = unit(3.0f - outward * (3 / (look->shadow_radius * look->shadow_radius)));
    tsr_vm needed = tsr_vf_less(tsr_vf_splat(0), mapped);
    if (!tsr_any(needed))
        return guess;
    tsr_vf3 point = tsr_shadow_point(look->shadows, position, normal, SHADOW_TAPS);
    tsr_vf share = tsr_shadow_filter(look->shadows, point, SHADOW_TAPS);
    return tsr_vf_select(needed, tsr_vf_mix(guess, share, mapped), guess);
}

/* An S-shaped curve, as film has: deep shadows, and highlights that turn white slowly. */
TSR_INLINE tsr_vf develop_channel(tsr_vf c)
{
    return tsr_vf_sqrt(c * (c + 0.16f) / (c * (c + 0.24f) + 0.22f));
}

/* `grain` is added to each channel, to hide the steps of a slow gradient. */
TSR_INLINE tsr_vi develop(tsr_vf3 light, tsr_vf alpha, tsr_vf grain)
{
    return tsr_pack_color((tsr_vcolor){develop_channel(light.x) + grain,
                                       develop_channel(light.y) + grain,
                                       develop_channel(light.z) + grain, alpha});
}

/* Roughly the light that a developed colour came from. */
TSR_INLINE tsr_vf3 undevelop(tsr_vcolor color)
{
    tsr_vf3 c = linear_color(color);
    return (tsr_vf3){c.x * (0.8f + 0.06f / (1.02f - c.x)), c.y * (0.8f + 0.06f / (1.02f - c.y)),
                     c.z * (0.8f + 0.06f / (1.02f - c.z))};
}

/* From -0.5 to 0.5, and unrelated for neighbours. */
TSR_INLINE tsr_vf scatter(tsr_vi x, tsr_vi y)
{
    tsr_vi bits = x * 0x2c1b3c6d + y * 0x297a2d39;
    return tsr_to_vf((bits ^ tsr_vi_shift_right(bits, 15)) * 0x45d9f3b5) * 0x1p-32f;
}

/* Writes the world position as the first three varyings. */
TSR_INLINE tsr_vf4 place_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    tsr_vf3 position = tsr_read_position(in);
    tsr_vf4 world = tsr_transform_point(&in->instance->model_to_world, position);
    tsr_write_vf3(varyings, (tsr_vf3){world.x, world.y, world.z});
    return tsr_transform_point(&in->instance->model_to_clip, position);
}

/* Nothing here is masked. Saying so spares the compiler another copy of each pixel shader. */
TSR_INLINE tsr_vm cover_all(const tsr_pixels *in)
{
    (void)in;
    return tsr_mask_from_bits(TSR_ALL_LANES);
}

#endif
