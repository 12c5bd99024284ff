/* The evening's light, shared by the city's shaders: the sky, the sun, the haze and the film. */
#ifndef DEMOS_CITY_AIR_H
#define DEMOS_CITY_AIR_H

#include <tessera/lighting.h>

#include "demos/city/look.h"

/* From the eye to a point. */
typedef struct sight {
    tsr_vf3 direction;
    tsr_vf distance;
    tsr_vf sunward; /* The cosine of its angle to the sun. */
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
    return rgb(2.55f, 1.42f, 0.58f);
}

TSR_INLINE sight sight_of(const city_look *look, tsr_vf3 position)
{
    tsr_vf3 offset = tsr_vf3_sub(position, tsr_vf3_splat(look->eye));
    tsr_vf distance = tsr_vf_sqrt(tsr_vf3_dot(offset, offset));
    tsr_vf3 direction = tsr_vf3_scale(offset, 1.0f / distance);
    return (sight){direction, distance, toward_sun(direction)};
}

/* Gold under the sun, and rose opposite. */
TSR_INLINE tsr_vf3 horizon_color(tsr_vf sunward)
{
    tsr_vf warm = squared(0.5f + 0.5f * sunward);
    tsr_vf glare = squared(squared(squared(squared(warm))));
    return (tsr_vf3){0.53f + 0.5f * warm + 0.9f * glare, 0.37f + 0.1f * warm + 0.5f * glare,
                     0.36f - 0.17f * warm + 0.1f * glare};
}

/* The clear sky, at the given sine of elevation. Downward it is the horizon's colour. */
TSR_INLINE tsr_vf3 air_color(tsr_vf up, tsr_vf sunward)
{
    tsr_vf low = squared(1.0f - unit(up));
    tsr_vf3 blue = tsr_vf3_mix(rgb(0.012f, 0.055f, 0.2f), rgb(0.12f, 0.29f, 0.55f), low);
    return tsr_vf3_mix(blue, horizon_color(sunward), squared(squared(low)));
}

/* How much of a thing shows. Haze lies low, and hides everything at the end of the range. */
TSR_INLINE tsr_vf clearness(const city_look *look, tsr_vf far, tsr_vf height)
{
    tsr_vf edge = 1.0f - squared(squared(far));
    if (!look->fog)
        return edge;
    return edge * (1.0f - far * tsr_vf_max(0.75f - height * (1.0f / 500), tsr_vf_splat(0.3f)));
}

TSR_INLINE tsr_vf share_of_range(const city_look *look, sight view)
{
    return tsr_vf_min(view.distance * look->per_range, tsr_vf_splat(1));
}

/* Haze is blue nearby, and far away it is the horizon. */
TSR_INLINE tsr_vf3 haze_color(tsr_vf far, tsr_vf sunward)
{
    return tsr_vf3_mix(rgb(0.1f, 0.13f, 0.24f), horizon_color(sunward), far);
}

TSR_INLINE tsr_vf3 through_air(const city_look *look, tsr_vf3 light, sight view, tsr_vf height)
{
    tsr_vf far = share_of_range(look, view);
    return tsr_vf3_mix(haze_color(far, view.sunward), light, clearness(look, far, height));
}

/* An S-shaped curve, as film has: deep shadows, and highlights that turn white slowly. */
TSR_INLINE tsr_vf develop_channel(tsr_vf c)
{
    return tsr_vf_sqrt(c * (c + 0.16f) / (c * (c + 0.24f) + 0.22f));
}

TSR_INLINE tsr_vf3 develop(tsr_vf3 light)
{
    return (tsr_vf3){develop_channel(light.x), develop_channel(light.y), develop_channel(light.z)};
}

TSR_INLINE tsr_vi pack(tsr_vf3 color, tsr_vf alpha)
{
    return tsr_pack_color((tsr_vcolor){color.x, color.y, color.z, alpha});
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
    return tsr_every_lane();
}

#endif
