/* How a surface looks. A zeroed material is white, opaque and one-sided. */
#ifndef TESSERA_MATERIAL_H
#define TESSERA_MATERIAL_H

#include "mesh.h"
#include "texture.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsr_shader tsr_shader; /* Written with shader.h. */

/* Components from 0 to 1. Red, green and blue are sRGB values. */
typedef struct tsr_color {
    float r, g, b, a;
} tsr_color;

typedef enum tsr_alpha_mode {
    TSR_ALPHA_OPAQUE,
    TSR_ALPHA_MASK,  /* The shader's coverage function discards fragments. */
    TSR_ALPHA_BLEND, /* Composited per pixel from far to near; writes no depth. */
    TSR_ALPHA_ADD,   /* As BLEND, but adds colour x alpha to what lies behind. */
} tsr_alpha_mode;

/* A texture of the metallic-roughness model, and the coordinates at which it is read. */
typedef struct tsr_map {
    const tsr_texture *texture; /* NULL: none. */
    uint32_t uv_set;            /* 0: the mesh's uvs. 1: its uvs2. */

    /* Six values: u' = t0 u + t1 v + t2, v' = t3 u + t4 v + t5. NULL: no change. */
    const float *uv_transform;

    /* A normal map's scale, or an occlusion map's strength. NULL: one. */
    const float *strength;
} tsr_map;

/* glTF's metallic-roughness parameters, with glTF's channel layouts. A factor of 0 is 0. */
typedef struct tsr_pbr {
    float metallic, roughness;
    tsr_vec3 emissive; /* Linear light. */
    tsr_map metallic_roughness_map, normal_map, occlusion_map, emissive_map;

    /*
     * For a blended material: the share of light that passes through, as through thin glass, times
     * the map's red. `opacity` is then used in place of the base colour's alpha, which can be
     * lowered so that simpler shadings see through it too.
     */
    float transmission, opacity;
    tsr_map transmission_map;
} tsr_pbr;

typedef struct tsr_material {
    const tsr_color *base_color; /* Multiplies the texture and vertex colours. NULL: white. */
    const tsr_texture *texture;  /* Read at the mesh's uvs. */
    tsr_alpha_mode alpha_mode;
    const float *mask_cutoff; /* A masked fragment with less alpha is discarded. NULL: 0.5. */
    bool double_sided;
    bool unlit;
    const tsr_pbr *pbr;       /* NULL: a rough non-metal. */
    const tsr_shader *shader; /* NULL: the pass's shading chooses one. */
    const void *uniforms;     /* For that shader. */
} tsr_material;

/* Chooses the shader for a material that names none. */
typedef const tsr_shader *tsr_shading(const tsr_material *material, const tsr_mesh *mesh);

/* Material colour x texture x vertex colour. */
const tsr_shader *tsr_shading_unlit(const tsr_material *material, const tsr_mesh *mesh);

/* The same x (0.65 + 0.35 N.L), with L = normalize(1, 2, 3) in world space. */
const tsr_shader *tsr_shading_lit(const tsr_material *material, const tsr_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
