/*
 * Frustum culling. In: a range of clusters and a rectangle of pixels. Out: one at a time, the
 * clusters whose bounds may reach those pixels.
 */
#ifndef GFX_GEOMETRY_CULL_H
#define GFX_GEOMETRY_CULL_H

#include "geometry.h"

/* Left, right, top, bottom, near and far, a plane to a lane. Spare lanes are zero. */
typedef struct frustum_planes {
    float term[4][16] TSR_ALIGNED;
} frustum_planes;

typedef struct frustum_culler {
    uint32_t next, end;
    box pixels;
    uint32_t placed_instance_end; /* Identifies the instance that the planes below are for. */
    float margin;                 /* Pixels by which they are widened. */
    frustum_planes in_clip_space, in_model_space;
    frustum_planes rounding; /* Bounds the error of the planes and of the vertices. */
} frustum_culler;

void cull_begin(frustum_culler *culler, box pixels, uint32_t first, uint32_t end)
    PER_SIMD(cull_begin);

/* Seeks to the next cluster that is not culled, if there is one. */
bool cull_next(frustum_culler *culler, cluster_cursor *cluster) PER_SIMD(cull_next);

#endif
