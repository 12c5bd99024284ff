/*
 * Frustum culling. In: a range of clusters and a rectangle of pixels. Out: one at a time, the
 * clusters whose bounds may reach those pixels.
 */
#ifndef GFX_GEOMETRY_CULL_H
#define GFX_GEOMETRY_CULL_H

#include "geometry.h"
#include "spheres.h"

typedef struct frustum_culler {
    uint32_t next, end;
    box pixels;
    float margin; /* Pixels by which the planes are widened. */
    frustum_planes in_clip_space;

    /* For the draw, if it has many instances. */
    const tsr_draw *placed_draw;
    moved_frustum in_world_space;
    uint32_t judged_first, judged_end; /* The instances that the verdicts are on. */
    sphere_verdicts verdicts;

    /* For the instance whose clusters end here. */
    uint32_t placed_instance_end;
    bool is_all_inside; /* Then it needs no planes. */
    moved_frustum in_model_space;
} frustum_culler;

void cull_begin(frustum_culler *culler, box pixels, uint32_t first, uint32_t end)
    PER_SIMD(cull_begin);

/* Seeks to the next cluster that is not culled, if there is one. */
bool cull_next(frustum_culler *culler, cluster_cursor *cluster) PER_SIMD(cull_next);

#endif
