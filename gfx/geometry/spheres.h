/*
 * The quick part of culling a draw of many instances. In: their transforms and a frustum. Out:
 * those that are surely outside it, and those that are surely inside.
 */
#ifndef GFX_GEOMETRY_SPHERES_H
#define GFX_GEOMETRY_SPHERES_H

#include "../base/lanes.h"
#include "cluster.h"

#define FRUSTUM_PLANES 6
#define MOST_SPHERES 32

/* Left, right, top, bottom, near and far, a plane to a lane. Spare lanes are zero. */
typedef struct frustum_planes {
    float term[4][16] TSR_ALIGNED;
} frustum_planes;

/* A frustum in the space that some matrix takes to clip space. */
typedef struct moved_frustum {
    frustum_planes planes;
    frustum_planes rounding; /* Bounds the error of the planes and of the vertices. */
} moved_frustum;

/* A bit for each instance. One that has neither needs a closer look. */
typedef struct sphere_verdicts {
    uint32_t outside, inside;
} sphere_verdicts;

/* `bounds` are the mesh's, and `count` is from 1 to MOST_SPHERES. */
sphere_verdicts judge_spheres(const moved_frustum *in_world_space, const tsr_bounds *bounds,
                              const tsr_mat4 *transforms, uint32_t count) PER_SIMD(judge_spheres);

#endif
