/* Cutting a face into triangles. */
#ifndef BAKER_POLYGON_H
#define BAKER_POLYGON_H

#include <stddef.h>
#include <stdint.h>

typedef struct polygon_corner {
    double position[3];
    uint32_t index; /* What the triangles call it. */
} polygon_corner;

/*
 * `corners` has the outline and then any holes, with at least three corners each. The triangles
 * are wound as the outline is. There are two fewer than corners, and two more for each hole that
 * lies inside. Returns the end of the indices written to `out`.
 */
uint32_t *polygon_triangulate(const polygon_corner *corners, const uint32_t *ring_sizes,
                              size_t ring_count, uint32_t *out);

#endif
