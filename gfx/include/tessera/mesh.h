/* Meshes are views of the caller's arrays: to animate one, write to the arrays between frames. */
#ifndef TESSERA_MESH_H
#define TESSERA_MESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "math.h"
#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TSR_MESHLET_VERTICES 64
#define TSR_MESHLET_TRIANGLES 128

/* Vector loads may read, and ignore, this many elements past the end of a meshlet mesh's arrays. */
#define TSR_MESHLET_PADDING 16

/* One value of 32-bit components for each vertex, 4-byte aligned. NULL data: absent. */
typedef struct tsr_attribute {
    const void *data;
    uint32_t stride;           /* Bytes from one vertex to the next. 0: packed, as in OpenGL. */
    uint32_t component_stride; /* Bytes from x to y. 0: adjacent. */

    /*
     * A promise that each triangle's corners have the same value, which makes normals and colours
     * quicker to shade. tsr_mesh_pack and tsr_model_open find it out for themselves.
     */
    bool faceted;
} tsr_attribute;

/* A small patch of a mesh with consecutive vertices of its own, culled and binned as one. */
typedef struct tsr_meshlet {
    tsr_bounds bounds;
    uint32_t first_vertex, first_triangle;
    uint16_t vertex_count, triangle_count;
} tsr_meshlet;

typedef struct tsr_mesh {
    tsr_attribute positions; /* 3 floats */
    tsr_attribute normals;   /* 3 floats. Without them the built-in shading is unlit. */
    tsr_attribute uvs;       /* 2 floats */
    tsr_attribute colors;    /* One 0xAARRGGBB */
    tsr_attribute uvs2;      /* 2 floats, for maps with a layout of their own */
    tsr_attribute custom;    /* 4 floats, for the caller's shader */
    uint32_t vertex_count;

    /*
     * NULL: vertices are taken in order, so an empty list needs a pointer too. An index past the
     * last vertex names the last vertex.
     */
    const uint32_t *indices;
    uint32_t index_count;

    tsr_bounds bounds; /* Optional. If the positions change, keep it true or leave it zero. */

    /*
     * The fast form, made by tsr_mesh_pack or the baker, in place of `indices`. Every attribute has
     * a stride of 4, so each component is an array of its own. A triangle is three indices into its
     * meshlet's vertices, in bytes 0, 1 and 2 of a word. `index_count` is still 3 a triangle.
     * The renderer trusts these, so do not change them.
     */
    const tsr_meshlet *meshlets;
    const uint32_t *meshlet_triangles;
    uint32_t meshlet_count;

    /* 4 floats, as in glTF. Without them a normal map's axes are found from the uvs. */
    tsr_attribute tangents;
} tsr_mesh;

/* Bytes that tsr_mesh_pack needs for a plain triangle mesh, or 0 if it is not one. */
size_t tsr_mesh_pack_size(const tsr_mesh *plain);

/*
 * Copies a mesh that will not change into meshlets with bounds, keeping its triangle order. It pays
 * most when neighbouring triangles are close in that order. `memory` is 4-byte aligned.
 */
tsr_status tsr_mesh_pack(tsr_mesh *packed, void *memory, size_t size, const tsr_mesh *plain);

#ifdef __cplusplus
}
#endif

#endif
