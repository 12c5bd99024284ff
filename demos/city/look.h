/* What the city's shaders are told. */
#ifndef DEMOS_CITY_LOOK_H
#define DEMOS_CITY_LOOK_H

#include <tessera/effects.h>

/* Toward the sun, which stands 13 degrees above the horizon. */
#define CITY_SUN ((tsr_vec3){-0.9156f, 0.2250f, 0.3333f})

/* The uniforms of a pass. */
typedef struct city_look {
    tsr_vec3 eye;
    float time;
    float per_range; /* One over the distance at which nothing is left but air. */
    bool lit, glossy, fog;

    const tsr_shadow_map *shadows; /* NULL: none. They fade out toward the edge of a circle. */
    tsr_vec3 shadow_centre;
    float per_shadow_radius;

    const tsr_texture *mirror; /* The view from under the water, left for right. NULL: none. */
    float mirror_u, mirror_v, mirror_top; /* Its step for each pixel of the picture, and its top. */
} city_look;

/*
 * The facade shader draws a window in each unit square of uv. A vertex colour's alpha gives the
 * window's width and height, in fifteenths of that square. Wide ones are a wall of tinted glass.
 */
#define WINDOWS(width, height) ((uint32_t)(width) << 28 | (uint32_t)(height) << 24)

extern const tsr_shader city_facade_shader; /* If blended, its windows are clear. */
extern const tsr_shader city_matte_shader;  /* Texture x vertex colour. */
extern const tsr_shader city_water_shader;

/* With a texture, clouds: their cover in red and their light in green. Without, v adds a hill. */
extern const tsr_shader city_sky_shader;

#endif
