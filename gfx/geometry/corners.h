/*
 * A triangle's corners are one word: three indices into its cluster's vertices, in bytes 0, 1 and
 * 2, as tsr_mesh.meshlet_triangles has them.
 */
#ifndef GFX_GEOMETRY_CORNERS_H
#define GFX_GEOMETRY_CORNERS_H

#include "../pass/plan.h"

/* Keeps the corners inside a cluster's vertices, whatever the mesh says. */
#define CORNER_MASK 0x3f3f3f

extern const uint32_t tsr_plain_corners[PLAIN_TRIANGLES], tsr_line_corners[2 * PLAIN_LINES],
    tsr_fan_corners[16];

static inline uint32_t corner_of(uint32_t corners, uint32_t which)
{
    return (corners >> (8 * which)) % TSR_MESHLET_VERTICES;
}

/* The vertex at a position in a plain mesh's index list. */
static inline uint32_t plain_vertex(const tsr_mesh *mesh, uint32_t position)
{
    return mesh->indices ? MIN(mesh->indices[position], mesh->vertex_count - 1) : position;
}

#endif
