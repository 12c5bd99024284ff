/* The vertex shader and the base colour, which both shadings share. */
#ifndef GFX_MATERIALS_VARYINGS_H
#define GFX_MATERIALS_VARYINGS_H

#include <tessera/lighting.h>

/* A variant interpolates only what its meshes have. Few have colours or second uvs. */
enum {
    PLAIN = 0,
    EXTRAS = 1,
    TANGENTS = 2,
};

enum {
    AT_UV = 0,
    AT_NORMAL = 2,
    AT_POSITION = 5,
    PLAIN_VARYINGS = 8,
    AT_COLOR = 8,
    AT_UV2 = 12,
    EXTRAS_VARYINGS = 14,
};

#define FLAT_VARYINGS(variant) (7U << AT_NORMAL | ((variant)&EXTRAS ? 15U << AT_COLOR : 0))
#define AT_TANGENT(variant) ((variant)&EXTRAS ? EXTRAS_VARYINGS : PLAIN_VARYINGS)

/* A mirrored instance has its normals turned back, so the third axis changes sides. */
TSR_INLINE void write_tangent(const tsr_vertices *in, tsr_vf *varyings)
{
    const tsr_attribute *tangents = &in->draw->mesh->tangents;
    const float *m = in->instance->model_to_world.m;
    const tsr_vec3 across =
        tsr_vec3_cross((tsr_vec3){m[0], m[1], m[2]}, (tsr_vec3){m[4], m[5], m[6]});
    const float side = tsr_vec3_dot(across, (tsr_vec3){m[8], m[9], m[10]}) < 0 ? -1.0f : 1.0f;
    const tsr_vf3 own = {tsr_read_attribute(in, tangents, 4, 0),
                         tsr_read_attribute(in, tangents, 4, 1),
                         tsr_read_attribute(in, tangents, 4, 2)};
    tsr_write_vf3(varyings, tsr_transform_direction(&in->instance->model_to_world, own));
    varyings[3] = tsr_read_attribute(in, tangents, 4, 3) * side;
}

TSR_INLINE tsr_vf4 surface_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tsr_mesh *mesh = in->draw->mesh;
    tsr_vf3 position = tsr_read_position(in);
    tsr_vf4 world = tsr_transform_point(&in->instance->model_to_world, position);

    varyings[AT_UV] = tsr_read_attribute(in, &mesh->uvs, 2, 0);
    varyings[AT_UV + 1] = tsr_read_attribute(in, &mesh->uvs, 2, 1);
    tsr_write_vf3(varyings + AT_NORMAL, tsr_read_world_normal(in));
    tsr_write_vf3(varyings + AT_POSITION, (tsr_vf3){world.x, world.y, world.z});
    if (in->variant & EXTRAS) {
        tsr_vcolor color = tsr_read_color(in);
        tsr_write_vf3(varyings + AT_COLOR, (tsr_vf3){color.r, color.g, color.b});
        varyings[AT_COLOR + 3] = color.a;
        varyings[AT_UV2] = tsr_read_attribute(in, &mesh->uvs2, 2, 0);
        varyings[AT_UV2 + 1] = tsr_read_attribute(in, &mesh->uvs2, 2, 1);
    }
    if (in->variant & TANGENTS)
        write_tangent(in, varyings + AT_TANGENT(in->variant));
    return tsr_transform_point(&in->instance->model_to_clip, position);
}

/* A multisampled pixel's centre may lie outside the triangle, hence the clamp. */
TSR_INLINE tsr_vf vertex_channel(const tsr_pixels *in, uint32_t channel)
{
    return in->variant & EXTRAS ? tsr_vf_clamp(tsr_varying(in, AT_COLOR + channel), 0, 1)
                                : tsr_vf_splat(1);
}

/* The material's colour times the vertices', as sRGB values. */
TSR_INLINE tsr_vcolor surface_tint(const tsr_pixels *in)
{
    tsr_color c = in->draw->color;
    return (tsr_vcolor){vertex_channel(in, 0) * c.r, vertex_channel(in, 1) * c.g,
                        vertex_channel(in, 2) * c.b, vertex_channel(in, 3) * c.a};
}

TSR_INLINE tsr_vi through_fog(const tsr_lighting *lighting, tsr_vi color, tsr_vf3 position)
{
    const tsr_vf3 offset = tsr_vf3_sub(position, tsr_vf3_splat(lighting->eye));
    return tsr_apply_fog(lighting->fog, color, tsr_vf_sqrt(tsr_vf3_dot(offset, offset)));
}

/* The base texture's lookup comes first. */
TSR_INLINE tsr_vm surface_coverage(const tsr_pixels *in)
{
    const tsr_texture *texture = in->draw->material->texture;
    tsr_vf alpha = surface_tint(in).a;
    if (texture)
        alpha *= tsr_unpack_color(tsr_texel(in, 0)).a;
    return tsr_reaches_cutoff(in, alpha);
}

#endif
