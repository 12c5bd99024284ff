/*
 * Clip-space positions in doubles. A float keeps a vertex that is 10 km away to a millimetre, but
 * then every point of its triangle is that far out, and next to the eye a millimetre is many
 * pixels.
 */
#ifndef GFX_GEOMETRY_PRECISE_H
#define GFX_GEOMETRY_PRECISE_H

#include "instance.h"

static inline float screen_value(const cluster_cursor *cluster, uint32_t vertex, size_t column)
{
    return cluster->screen.table[tsr_table_index(vertex, column)];
}

static inline tsr_mat4 matrix_of_vertex(const cluster_cursor *cluster, uint32_t vertex)
{
    if (!cluster->span_count)
        return cluster->instance.model_to_clip;
    const instance_span *span = cluster->spans;
    while (span->end <= vertex)
        span++;
    tsr_instance instance;
    place_instance(cluster, instance_of(cluster, span->cluster), &instance);
    return instance.model_to_clip;
}

/*
 * A shader gives only floats, but a rigid one's product can be made again. It is used if it differs
 * from the shader's by no more than rounding, so a shader that biases its depth keeps the bias.
 */
static inline void precise_position(const cluster_cursor *cluster, uint32_t vertex, double clip[4])
{
    const tsr_vertex_batch *batch = &cluster->vertices;
    for (int i = 0; i < 4; i++)
        clip[i] = batch->clip[i][vertex];
    if (!cluster->traits.rigid || cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        return;
    const tsr_attribute *positions = &cluster->state.mesh->positions;
    const size_t index = batch->indices ? batch->indices[vertex] : batch->first + vertex;
    const size_t step = positions->component_stride ? positions->component_stride / 4 : 1;
    const float *p =
        (const float *)positions->data + index * (positions->stride ? positions->stride / 4 : 3);
    const double x = p[0], y = p[step], z = p[2 * step];
    const tsr_mat4 to_clip = matrix_of_vertex(cluster, vertex);
    const float *m = to_clip.m;
    double product[4];
    for (int i = 0; i < 4; i++) {
        product[i] = x * m[i] + y * m[4 + i] + z * m[8 + i] + m[12 + i];
        const double size = __builtin_fabs(x * m[i]) + __builtin_fabs(y * m[4 + i]) +
                            __builtin_fabs(z * m[8 + i]) + __builtin_fabsf(m[12 + i]);
        if (!(__builtin_fabs(product[i] - clip[i]) <= size * 0x1p-22))
            return;
    }
    copy_bytes(clip, product, sizeof product);
}

#endif
