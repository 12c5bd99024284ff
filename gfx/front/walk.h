/* Steps through the clusters that may reach some pixels, culling the rest by their bounds. */
#ifndef GFX_FRONT_WALK_H
#define GFX_FRONT_WALK_H

#include "cluster.h"

/* Left, right, top, bottom, near and far, a plane to a lane. Spare lanes are zero. */
typedef struct frustum_planes {
    float term[4][16] TSR_ALIGNED;
} frustum_planes;

typedef struct cluster_walk {
    uint32_t next, end;
    box pixels;
    uint32_t culled_instance_end; /* Of the instance that the planes below are for. */
    float margin;
    frustum_planes in_clip_space, in_model_space;
    frustum_planes rounding; /* Bounds the error of the planes and of the vertices. */
} cluster_walk;

#define walk_begin TSR_PER_SIMD(tsr_walk_begin)
#define walk_next TSR_PER_SIMD(tsr_walk_next)

void walk_begin(cluster_walk *walk, box pixels, uint32_t first, uint32_t end);

/* Seeks to the next such cluster, if there is one. */
bool walk_next(cluster_walk *walk, cluster_cursor *cluster);

#endif
