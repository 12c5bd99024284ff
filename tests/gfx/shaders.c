#include <tessera/shader.h>

#include "shaders.h"

TSR_INLINE tsr_vf4 wave_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tsr_mesh *mesh = in->draw->mesh;
    tsr_vf3 position = tsr_read_position(in);
    position.y += tsr_vf_sin(position.x * 3.0f + (float)in->instance->index) * WAVE_HEIGHT;
    tsr_write_vf3(varyings, tsr_read_world_normal(in));
    for (uint32_t i = 0; i < 2; i++)
        varyings[3 + i] = tsr_read_attribute(in, &mesh->uvs2, 2, i);
    for (uint32_t i = 5; i < TSR_MAX_VARYINGS; i++)
        varyings[i] = tsr_read_attribute(in, &mesh->custom, 4, i % 4) * (1.0f / (float)i);
    return tsr_transform_point(&in->instance->model_to_clip, position);
}

TSR_INLINE void wave_locate(const tsr_pixels *in, tsr_lookup *lookups)
{
    for (uint32_t i = 0; i < TSR_MAX_LOOKUPS; i++)
        lookups[i] = tsr_locate(in->draw->material->texture, tsr_varying_uv(in, 3 + 2 * i));
}

TSR_INLINE tsr_vi wave_pixel(const tsr_pixels *in)
{
    tsr_vf3 normal = tsr_varying_normal(in, 0);
    tsr_vi color = tsr_pack_color((tsr_vcolor){normal.x, tsr_varying(in, TSR_MAX_VARYINGS - 1),
                                               normal.z, tsr_varying(in, 5)});
    for (uint32_t i = 0; i < TSR_MAX_LOOKUPS; i++)
        color += tsr_texel(in, i);
    return color;
}

TSR_SHADER(wave_shader, .vertex = wave_vertex, .varyings = TSR_MAX_VARYINGS, .pixel = wave_pixel,
           .locate = wave_locate, .lookups = TSR_MAX_LOOKUPS);

TSR_INLINE tsr_vf4 position_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    varyings[0] = tsr_vf_splat((float)in->instance->index);
    return tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
}

TSR_INLINE tsr_vi position_pixel(const tsr_pixels *in)
{
    tsr_vi x = tsr_round_to_vi(tsr_pixel_x(in) - 0.5f) & 0xff;
    tsr_vi y = tsr_round_to_vi(tsr_pixel_y(in) - 0.5f) & 0xff;
    tsr_vi alpha = tsr_vi_select(tsr_is_back_face(in), tsr_vi_splat(0x80), tsr_vi_splat(0xff));
    return alpha << 24 | x << 16 | y << 8 | (tsr_round_to_vi(tsr_varying(in, 0)) & 0xff);
}

/* Masked, it keeps the even columns. */
TSR_INLINE tsr_vm position_coverage(const tsr_pixels *in)
{
    return tsr_vi_equal(position_pixel(in) & 0x010000, tsr_vi_splat(0));
}

TSR_SHADER(position_shader, .vertex = position_vertex, .varyings = 1, .rigid = true,
           .pixel = position_pixel, .coverage = position_coverage);

TSR_INLINE tsr_vf4 sliding_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    (void)varyings;
    tsr_vf3 position = tsr_read_position(in);
    position.x += *(const float *)in->draw->pass->uniforms;
    return tsr_transform_point(&in->instance->model_to_clip, position);
}

TSR_INLINE tsr_vi white_pixel(const tsr_pixels *in)
{
    (void)in;
    return tsr_vi_splat(-1);
}

TSR_SHADER(sliding_shader, .vertex = sliding_vertex, .pixel = white_pixel);

TSR_INLINE tsr_vf4 biased_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    (void)varyings;
    tsr_vf4 clip = tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
    clip.z = 0.5f * (clip.z - clip.w);
    return clip;
}

TSR_SHADER(biased_shader, .vertex = biased_vertex, .rigid = true, .pixel = white_pixel);

TSR_INLINE tsr_vf4 probe_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    varyings[0] = tsr_read_attribute(in, &in->draw->mesh->custom, 4, 0);
    return tsr_transform_point(&in->instance->model_to_clip, tsr_read_position(in));
}

TSR_INLINE tsr_vi probe_pixel(const tsr_pixels *in)
{
    const probe wanted = *(const probe *)in->draw->material->uniforms;
    tsr_vf value = wanted == PROBE_VALUE ? tsr_varying(in, 0)
                   : wanted == PROBE_DX  ? tsr_varying_slope(in, 0, 0)
                                         : tsr_varying_slope(in, 0, 1);
    return tsr_vi_shift_right(tsr_bits_of(value), 8);
}

TSR_SHADER(probe_shader, .vertex = probe_vertex, .varyings = 1, .rigid = true,
           .pixel = probe_pixel);
