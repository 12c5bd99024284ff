/*
 * OpenGL's work on a vector of vertices. The functions are pure, so the compiler leaves them out of
 * the copy of a shader that finds only positions.
 */
#ifndef GL_SHADERS_VERTEX_H
#define GL_SHADERS_VERTEX_H

#include <tessera/shader.h>

#include "uniforms.h"

TSR_INLINE const tgl_uniforms *uniforms_of(const tsr_draw_state *draw)
{
    return draw->material->uniforms;
}

TSR_INLINE const tgl_mesh *mesh_of(const tsr_vertices *in)
{
    return (const tgl_mesh *)in->draw->mesh;
}

TSR_INLINE tsr_vf4 splat4(float4 a)
{
    return (tsr_vf4){tsr_vf_splat(a[0]), tsr_vf_splat(a[1]), tsr_vf_splat(a[2]),
                     tsr_vf_splat(a[3])};
}

TSR_INLINE tsr_vf4 read_attribute(const tsr_vertices *in, uint32_t attribute)
{
    const tgl_mesh *mesh = mesh_of(in);
    const uint32_t size = mesh->sizes[attribute];
    if (!size)
        return splat4(uniforms_of(in->draw)->constants[attribute]);
    const tsr_attribute stream = {mesh->streams[attribute], 4, 4 * mesh->stream_length, false};
    return (tsr_vf4){tsr_read_attribute(in, &stream, 4, 0),
                     size > 1 ? tsr_read_attribute(in, &stream, 4, 1) : tsr_vf_splat(0),
                     size > 2 ? tsr_read_attribute(in, &stream, 4, 2) : tsr_vf_splat(0),
                     size > 3 ? tsr_read_attribute(in, &stream, 4, 3) : tsr_vf_splat(1)};
}

TSR_INLINE tsr_vf4 transform4(const tsr_mat4 *matrix, tsr_vf4 a)
{
    const float *m = matrix->m;
    return (tsr_vf4){a.x * m[0] + a.y * m[4] + a.z * m[8] + a.w * m[12],
                     a.x * m[1] + a.y * m[5] + a.z * m[9] + a.w * m[13],
                     a.x * m[2] + a.y * m[6] + a.z * m[10] + a.w * m[14],
                     a.x * m[3] + a.y * m[7] + a.z * m[11] + a.w * m[15]};
}

typedef struct tgl_colors {
    tsr_vcolor primary;
    tsr_vf3 secondary;
} tgl_colors;

/* Lit if lighting is on, and clamped. */
__attribute__((pure)) tgl_colors tgl_vertex_colors(const tsr_vertices *in, uint32_t side)
    TSR_SIMD_SYMBOL(tgl_vertex_colors);

__attribute__((pure)) tsr_vf4 tgl_vertex_texcoord(const tsr_vertices *in, uint32_t unit)
    TSR_SIMD_SYMBOL(tgl_vertex_texcoord);

/* Its distance through the fog. Behind the eye that is negative, so that it interpolates rightly.
 */
__attribute__((pure)) tsr_vf tgl_vertex_fog(const tsr_vertices *in) TSR_SIMD_SYMBOL(tgl_vertex_fog);

#endif
