/*
 * Sunlight, lamps, shadows, fog, a sky and glTF's materials, made from nothing but the public
 * interface. A pass that uses one of these shadings has a tsr_lighting as its uniforms, or none for
 * daylight without shadows. Shaders include lighting.h.
 */
#ifndef TESSERA_EFFECTS_H
#define TESSERA_EFFECTS_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The depth of whatever the sun sees first. */
typedef struct tsr_shadow_map {
    tsr_depth_surface depth; /* The caller's, and at least 16 texels each way. */

    /* Set by tsr_shadow_fit. */
    tsr_mat4 view_projection;
    tsr_mat4 world_to_texels; /* To a column, a row and a depth. Texel centres are whole numbers. */
    tsr_vec3 column_step, row_step; /* From one texel to the next, in world space. */
    float depth_bias;

    /* The caller's: a map of a larger box, for whatever lies outside this one. NULL: none. */
    const struct tsr_shadow_map *wider;
} tsr_shadow_map;

/* A point light, or a spot light if it has a cone. */
typedef struct tsr_lamp {
    tsr_vec3 position;
    float range;    /* Its light fades to nothing at this distance. */
    tsr_vec3 light; /* What it adds to a white wall that faces it from close by. */

    /* A spot's axis, of length 1. Its light is whole within the inner angle, and ends at the outer.
     */
    tsr_vec3 direction;
    float inner_angle, outer_angle; /* Radians from the axis. With no outer angle it has no cone. */

    /* As in glTF: it fades with the square of the distance, and `light` is for a distance of 1. */
    bool inverse_square;
} tsr_lamp;

#define TSR_LAMP_TILE 64 /* Pixels. */

/* For each tile of a target, the lamps that can reach it. tsr_bin_lamps fills it in. */
typedef struct tsr_lamp_bins {
    const struct tsr_binned_lamp {
        tsr_vec3 position, light, direction;
        float range_squared, cone_scale, cone_offset;
        bool inverse_square;
    } * lamps;
    const uint32_t *masks; /* `words` for each tile, in rows: a bit for each lamp. */
    uint32_t columns, rows, words;
} tsr_lamp_bins;

/* Things fade into its colour between two distances from the eye. */
typedef struct tsr_fog {
    tsr_vec3 color; /* sRGB values, as they are to show. */
    float clear, opaque;
} tsr_fog;

/* The light from every direction, as an image. tsr_environment_init fills it in. */
typedef struct tsr_environment {
    tsr_texture radiance;   /* Octahedral, with +Y in the middle. Each level is more blurred. */
    tsr_vec3 irradiance[9]; /* Factors of 1, x, y, z, xy, yz, zx, xx - zz and 3yy - 1. */
} tsr_environment;

#define TSR_ENVIRONMENT_SIZE 128
#define TSR_ENVIRONMENT_LEVELS 5
#define TSR_MOST_RADIANCE 32.0f /* A texel is this times the square of its colour x its alpha. */

/*
 * Radiances are in linear light, in which a white wall that faces a sky of 1 shows as 1. Every zero
 * here means zero, so start from tsr_daylight.
 */
typedef struct tsr_lighting {
    tsr_vec3 eye;
    tsr_vec3 sun;      /* Toward it, and of length 1. */
    tsr_vec3 sunlight; /* What it adds to a white wall that faces it. */
    tsr_vec3 zenith, horizon, ground;
    float exposure; /* Multiplies all light, emitted light too. */

    /* Each may be NULL. Unlit materials take no notice of them, and so glow through fog. */
    const tsr_shadow_map *shadows;
    const tsr_lamp_bins *lamps;
    const tsr_fog *fog;
    const tsr_environment *environment; /* For pbr, in place of the sky. */
} tsr_lighting;

/* The radiance that arrives from a direction of length 1. */
typedef tsr_vec3 tsr_radiance(tsr_vec3 direction, const void *parameters);

/* Bytes that tsr_environment_init needs. They are 4-byte aligned, and outlive the environment. */
size_t tsr_environment_size(void);
tsr_status tsr_environment_init(tsr_environment *environment, void *memory, size_t size,
                                tsr_radiance *radiance, const void *parameters);

/* A high sun in a pale sky, under which a material keeps roughly its own colour. */
tsr_lighting tsr_daylight(tsr_vec3 eye);

/* The light of tsr_shading_lit, for fitting a shadow map to it. */
tsr_vec3 tsr_lit_sun(void);

/*
 * Aims the map at a box, and at casters up to `reach` beyond it toward the sun. A box that moves
 * but keeps its size moves the map by whole texels, so the shadows' edges stay still.
 */
void tsr_shadow_fit(tsr_shadow_map *map, tsr_vec3 sun, tsr_bounds box, float reach);

/*
 * The pass that draws the map. Both sides cast, masks cut out, and blended draws cast nothing. Its
 * shaders get the uniforms of the frame's next pass with a colour target. If there is none, set its
 * own.
 */
tsr_pass tsr_shadow_pass(const tsr_shadow_map *map, const tsr_draw *draws, uint32_t draw_count);

/* Bytes that tsr_bin_lamps needs for a pass's colour target. */
size_t tsr_lamp_bins_size(const tsr_pass *pass, uint32_t lamp_count);

/*
 * Sorts lamps into the tiles of a pass, by its camera, so that a pixel pays only for those near it.
 * Call it whenever they or the camera have moved. `memory` is 4-byte aligned.
 */
tsr_status tsr_bin_lamps(tsr_lamp_bins *bins, void *memory, size_t size, const tsr_pass *pass,
                         const tsr_lamp *lamps, uint32_t lamp_count);

/*
 * A draw that fills whatever the others leave, wherever the camera is, with the sky and the sun of
 * the pass's lighting. Fog hides its horizon. Put it anywhere in the list.
 */
tsr_draw tsr_sky_draw(void);

/* glTF's metallic-roughness model under the sun, the sky and the lamps, tone mapped. */
const tsr_shader *tsr_shading_pbr(const tsr_material *material, const tsr_mesh *mesh);

/* tsr_shading_lit, with N.L at most 0 in shadow. Of the lighting it reads shadows, lamps and fog.
 */
const tsr_shader *tsr_shading_lit_shadowed(const tsr_material *material, const tsr_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
