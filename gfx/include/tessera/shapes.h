/*
 * The common shapes. Each is centred on the origin with +Y up, faces outwards, and has normals and
 * uvs. Counts of cells that are multiples of 7 fill their meshlets best.
 */
#ifndef TESSERA_SHAPES_H
#define TESSERA_SHAPES_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tsr_shape_kind {
    TSR_SHAPE_BOX,
    TSR_SHAPE_QUAD, /* Upright, facing +Z: a sprite or a billboard. */
    TSR_SHAPE_GRID, /* Level, facing up: a ground. */
    TSR_SHAPE_SPHERE,
    TSR_SHAPE_CYLINDER, /* With caps. */
    TSR_SHAPE_TORUS,    /* Lying flat. */
    TSR_SHAPE_SURFACE,  /* Whatever `function` gives. */
} tsr_shape_kind;

typedef struct tsr_shape_vertex {
    tsr_vec3 position, normal;
    float u, v;
    uint32_t color; /* Only for a surface's function to set. 0: white. */
} tsr_shape_vertex;

/*
 * A point of a surface, for u and v from 0 to 1. Seen from the front, u runs right and v runs down,
 * as in a texture. The vertex arrives with its uv set and all else zero; a normal that is left zero
 * is found from neighbouring points.
 */
typedef void tsr_shape_function(tsr_shape_vertex *vertex, float u, float v, const void *parameters);

typedef struct tsr_shape {
    tsr_shape_kind kind;
    tsr_vec3 size;       /* Of a box, a quad (x, y) or a grid (x, z). A cylinder's height is y. */
    float radius;        /* Of a sphere, a cylinder's bottom, or the middle of a torus's tube. */
    float second_radius; /* Of a cylinder's top, so that 0 makes a cone, or of a torus's tube. */
    uint32_t columns, rows; /* Cells along u and v, up to 4,096. 0: one if flat, else 28 and 14. */
    tsr_shape_function *function;
    const void *parameters;
} tsr_shape;

/* Bytes that tsr_shape_init needs, or 0 if the shape is not a valid one. */
size_t tsr_shape_size(const tsr_shape *shape);

/*
 * Makes a plain, indexed mesh with bounds in `memory`, which is 4-byte aligned and begins with its
 * vertices, as tsr_shape_vertex. tsr_mesh_pack makes it faster to draw.
 */
tsr_status tsr_shape_init(tsr_mesh *mesh, void *memory, size_t size, const tsr_shape *shape);

#ifdef __cplusplus
}
#endif

#endif
