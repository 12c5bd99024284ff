/*
 * A triangle's corners are one word: three indices into its cluster's vertices, in bytes 0, 1 and
 * 2. A mesh has them so. The geometry stage doubles each, as tsr_table_load wants. A line or a
 * point has a fourth, in byte 3.
 */
#ifndef GFX_GEOMETRY_CORNERS_H
#define GFX_GEOMETRY_CORNERS_H

#include "../pass/plan.h"

/* Takes a word or a vector of them. It keeps them inside the 64 vertices, whatever the mesh says.
 */
#define DOUBLE_CORNERS(corners) (((corners)&0x3f3f3f) << 1)

/* As a mesh would have them, but for the fan, which is doubled. */
extern const uint32_t tsr_plain_corners[PLAIN_TRIANGLES], tsr_fan_corners[16];

static inline uint32_t meshlet_corner_of(uint32_t corners, uint32_t which)
{
    return (corners >> (8 * which)) % TSR_MESHLET_VERTICES;
}

static inline uint32_t corner_of(uint32_t doubled, uint32_t which)
{
    return meshlet_corner_of(doubled >> 1, which);
}

/* The vertex at a position in a plain mesh's index list. */
static inline uint32_t plain_vertex(const tsr_mesh *mesh, uint32_t position)
{
    return mesh->indices ? MIN(mesh->indices[position], mesh->vertex_count - 1) : position;
}

#endif
