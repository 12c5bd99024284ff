/*
 * Sunlight, shadows and glTF's materials, made from nothing but the public interface. A pass that
 * uses one of these shadings has a tsr_lighting as its uniforms, or none for daylight without
 * shadows. Shaders include lighting.h.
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
} tsr_shadow_map;

/*
 * Radiances are in linear light, in which a white wall that faces a sky of 1 shows as 1. Every zero
 * here means zero, so start from tsr_daylight.
 */
typedef struct tsr_lighting {
    tsr_vec3 eye;
    tsr_vec3 sun;      /* Toward it, and of length 1. */
    tsr_vec3 sunlight; /* What it adds to a white wall that faces it. */
    tsr_vec3 zenith, horizon, ground;
    float exposure;                /* Multiplies all light, emitted light too. */
    const tsr_shadow_map *shadows; /* NULL: none. */
} tsr_lighting;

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

/* glTF's metallic-roughness model under the sun and the sky, tone mapped. */
const tsr_shader *tsr_shading_pbr(const tsr_material *material, const tsr_mesh *mesh);

/* tsr_shading_lit, with N.L at most 0 in shadow. Of the lighting it reads only the shadows. */
const tsr_shader *tsr_shading_lit_shadowed(const tsr_material *material, const tsr_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
