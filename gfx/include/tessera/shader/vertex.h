/* What a shader's vertex function receives, and how it reads the mesh. Include shader.h. */
#ifndef TESSERA_SHADER_VERTEX_H
#define TESSERA_SHADER_VERTEX_H

#include "../internal/lanes.h"
#include "../vmath.h"
#include "draw.h"

typedef struct tsr_vertices {
    const tsr_draw_state *draw;
    const tsr_instance *instance;
    uint32_t variant;          /* As given to TSR_SHADER. */
    tsr_vertex_lanes internal; /* Not for shaders to touch. */
} tsr_vertices;

/* One component of an attribute that has `components`. An absent attribute reads as zero. */
TSR_INLINE tsr_vf tsr_read_attribute(const tsr_vertices *in, const tsr_attribute *attribute,
                                     uint32_t components, uint32_t component)
{
    if (!attribute->data)
        return tsr_vf_splat(0);
    const uint32_t *words = attribute->data;
    words +=
        (size_t)component * (attribute->component_stride ? attribute->component_stride / 4 : 1);
    if (in->internal.consecutive)
        return tsr_bits_as_vf(tsr_vi_load(words + in->internal.first));
    int32_t stride = (int32_t)(attribute->stride ? attribute->stride / 4 : components);
    return tsr_bits_as_vf(tsr_gather(words, in->internal.indices * stride));
}

TSR_INLINE tsr_vf3 tsr_read_vf3(const tsr_vertices *in, const tsr_attribute *attribute)
{
    return (tsr_vf3){tsr_read_attribute(in, attribute, 3, 0),
                     tsr_read_attribute(in, attribute, 3, 1),
                     tsr_read_attribute(in, attribute, 3, 2)};
}

TSR_INLINE tsr_vf3 tsr_read_position(const tsr_vertices *in)
{
    return tsr_read_vf3(in, &in->draw->mesh->positions);
}

/* In world space, and not of unit length. */
TSR_INLINE tsr_vf3 tsr_read_world_normal(const tsr_vertices *in)
{
    return tsr_transform_direction(&in->instance->normal_to_world,
                                   tsr_read_vf3(in, &in->draw->mesh->normals));
}

/* The vertices' colour times the instance's. Each is white if there is none. */
TSR_INLINE tsr_vcolor tsr_read_color(const tsr_vertices *in)
{
    const tsr_attribute *colors = &in->draw->mesh->colors;
    const tsr_vcolor own = tsr_unpack_color(
        colors->data ? tsr_bits_of(tsr_read_attribute(in, colors, 1, 0)) : tsr_vi_splat(-1));
    if (in->instance->color == 0xffffffff)
        return own;
    const tsr_vcolor tint = tsr_unpack_color(tsr_vi_splat((int32_t)in->instance->color));
    return (tsr_vcolor){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a};
}

TSR_INLINE void tsr_write_vf3(tsr_vf *varyings, tsr_vf3 value)
{
    varyings[0] = value.x;
    varyings[1] = value.y;
    varyings[2] = value.z;
}

#endif
