/* Where the instances of the cursor's draw stand, and which way they face. */
#ifndef GFX_GEOMETRY_INSTANCE_H
#define GFX_GEOMETRY_INSTANCE_H

#include <emmintrin.h>

#include "../base/billboard.h"
#include "../base/lanes.h"
#include "cluster.h"

/* Small meshes are one cluster, and need no division. */
TSR_INLINE uint32_t instance_of(const cluster_cursor *cluster, uint32_t number)
{
    const uint32_t size = cluster->draw_plan->clusters_per_instance;
    return size > 1 ? (number - cluster->draw_first) / size : number - cluster->draw_first;
}

TSR_INLINE uint32_t first_cluster_of(const cluster_cursor *cluster, uint32_t instance)
{
    return cluster->draw_first + instance * cluster->draw_plan->clusters_per_instance;
}

TSR_INLINE const tsr_mat4 *transform_of(const tsr_draw *draw, uint32_t instance)
{
    static const tsr_mat4 identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    return draw->transforms ? &draw->transforms[instance] : &identity;
}

/* y counts down, which makes anticlockwise negative. A mirroring transform turns that round. */
TSR_INLINE float front_sign_of(const cluster_cursor *cluster, uint32_t instance)
{
    const tsr_mat4 *model = transform_of(cluster->draw, instance);
    const float determinant =
        tsr_vec3_dot(tsr_vec3_cross(column_of(model, 0), column_of(model, 1)), column_of(model, 2));
    const tsr_winding front = cluster->pipeline->front;
    const bool clockwise = front ? front == TSR_WINDING_CLOCKWISE : determinant < 0;
    return clockwise && cluster->draw->primitive == TSR_PRIMITIVE_TRIANGLES ? 1.0f : -1.0f;
}

/* tsr_mat4_multiply, a column at a time. Every x86-64 CPU has SSE. */
TSR_INLINE void multiply(tsr_mat4 *product, const tsr_mat4 *second, const tsr_mat4 *first)
{
    __m128 s[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        s[i] = _mm_loadu_ps(&second->m[4 * i]);
    TSR_UNROLL
    for (size_t i = 0; i < 16; i += 4) {
        const float *f = &first->m[i];
        _mm_storeu_ps(&product->m[i], s[0] * f[0] + s[1] * f[1] + s[2] * f[2] + s[3] * f[3]);
    }
}

/* Under perspective, 1 - z / w goes with the inverse of the distance, and this scales it. */
static inline void bias_depth(tsr_mat4 *to_clip, float bias)
{
    for (float *column = to_clip->m; column < to_clip->m + 16; column += 4)
        column[2] -= bias * (column[3] - column[2]);
}

/* Fills in all but the normals' matrix. */
TSR_INLINE void place_instance(const cluster_cursor *cluster, uint32_t index,
                               tsr_instance *instance)
{
    const tsr_draw *draw = cluster->draw;
    const tsr_mat4 *model = transform_of(draw, index);
    instance->index = index;
    instance->color = draw->instance_colors ? draw->instance_colors[index] : 0xffffffff;
    instance->model_to_world = *model;
    if (draw->billboard) {
        instance->model_to_world = billboard_transform(&cluster->plan->camera_axes, model);
        model = &instance->model_to_world;
    }
    multiply(&instance->model_to_clip, &cluster->plan->pass->view_projection, model);
    if (draw->depth_bias != 0)
        bias_depth(&instance->model_to_clip, draw->depth_bias);
}

#endif
