/* Plane equations for one triangle that is clipped or very large. */
#ifndef GFX_GEOMETRY_PRECISE_PLANES_H
#define GFX_GEOMETRY_PRECISE_PLANES_H

#include "geometry.h"

/* As cluster_write_planes, with the cell's first pixel at (x, y) in subpixels. */
bool write_precise_planes(const cluster_cursor *cluster, uint32_t corners, int32_t x, int32_t y,
                          float *planes) PER_SIMD(write_precise_planes);

#endif
