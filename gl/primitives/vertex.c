/* Runs the scalar shaders on a mesh that has no streams, so that every attribute is a constant. */
#define TSR_LANES 1
#include "vertex.h"

#include "../shaders/vertex.h"

bool tgl_prepare_vertex_stage(tgl_vertex_stage *stage)
{
    tgl_make_room();
    const tgl_style *style = tgl_current_style();
    if (!style)
        return false;
    stage->style = *style;
    tgl_describe_uniforms(&stage->uniforms, &stage->style.shading);
    stage->to_clip = tsr_mat4_multiply(*matrix_of(PROJECTION), *matrix_of(MODELVIEW));
    return true;
}

static void store_colors(tgl_colors colors, float4 *primary, float4 *secondary)
{
    *primary = (float4){colors.primary.r, colors.primary.g, colors.primary.b, colors.primary.a};
    *secondary = (float4){colors.secondary.x, colors.secondary.y, colors.secondary.z, 1};
}

tgl_vertex tgl_shade_vertex(const tgl_vertex_stage *stage)
{
    static const tgl_mesh no_streams;
    const tgl_shading *shading = &stage->style.shading;
    const float4 *given = stage->uniforms.constants;
    const tsr_material material = {.uniforms = &stage->uniforms};
    const tsr_draw_state draw = {.mesh = &no_streams.view, .material = &material};
    const tsr_vertices in = {.draw = &draw};

    tgl_vertex vertex = {{[POSITION] = transform_point(&stage->to_clip, given[POSITION]),
                          [EDGE_FLAG] = given[EDGE_FLAG]}};
    float4 *values = vertex.values;
    store_colors(tgl_vertex_colors(&in, FRONT), &values[COLOR], &values[SECONDARY_COLOR]);
    if (shading->is_lit && shading->lighting.is_two_sided)
        store_colors(tgl_vertex_colors(&in, BACK), &values[BACK_COLOR],
                     &values[BACK_SECONDARY_COLOR]);
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        const tsr_vf4 own = tgl_vertex_texcoord(&in, unit);
        values[TEXCOORD + unit] = (float4){own.x, own.y, own.z, own.w};
    }
    const float4 eye = transform_point(&stage->uniforms.modelview, given[POSITION]);
    values[FOG_COORD] = (float4){tgl_vertex_fog(&in), __builtin_fabsf(eye[2]), 0, 1};
    return vertex;
}
