#include "draw.h"

/* All that a tsr_draw points to, but the mesh. */
typedef struct draw_record {
    tsr_material material;
    tsr_pipeline pipeline;
    tsr_mat4 to_clip;
    float thickness;
    tgl_uniforms uniforms;
} draw_record;

/* The inverse transpose. Each of its columns is the cross product of the other two. */
static tsr_mat4 normal_matrix_of(const tsr_mat4 *modelview, bool rescales)
{
    const tsr_vec3 columns[3] = {xyz(load4(modelview->m)), xyz(load4(modelview->m + 4)),
                                 xyz(load4(modelview->m + 8))};
    tsr_vec3 crosses[3];
    for (size_t i = 0; i < 3; i++)
        crosses[i] = tsr_vec3_cross(columns[(i + 1) % 3], columns[(i + 2) % 3]);
    const float determinant = tsr_vec3_dot(crosses[0], columns[0]);
    float divisor = determinant;
    if (rescales)
        divisor = __builtin_copysignf(tsr_vec3_length(crosses[2]), determinant);
    if (divisor == 0)
        return tsr_mat4_identity();

    tsr_mat4 matrix = {{0}};
    for (size_t i = 0; i < 3; i++) {
        const tsr_vec3 column = tsr_vec3_scale(crosses[i], 1 / divisor);
        copy_bytes(&matrix.m[4 * i], &column, sizeof column);
    }
    return matrix;
}

void tgl_describe_uniforms(tgl_uniforms *uniforms, const tgl_shading *shading)
{
    uniforms->shading = shading;
    uniforms->origin = FROM_PROGRAM;
    uniforms->is_two_sided = uniforms->is_stippled = false;
    uniforms->modelview = *matrix_of(MODELVIEW);
    uniforms->normal_matrix = normal_matrix_of(&uniforms->modelview, gl->state.on.rescale_normal);
    copy_bytes(uniforms->constants, gl->state.attributes, sizeof uniforms->constants);
}

static void nudge(tsr_mat4 *to_clip, float pixels)
{
    const GLint *viewport = gl->state.viewport.rect;
    for (float *column = to_clip->m; column < to_clip->m + 16; column += 4) {
        column[0] += column[3] * (2 * pixels / (float)MAX(viewport[2], 1));
        column[1] += column[3] * (2 * pixels / (float)MAX(viewport[3], 1));
    }
}

/* The renderer culls, clips and widens the program's own primitives. */
static void describe_geometry(draw_record *record, const tgl_style *style, tsr_primitive primitive)
{
    const tgl_settings *state = &gl->state;
    record->to_clip = tsr_mat4_multiply(*matrix_of(PROJECTION), *matrix_of(MODELVIEW));
    if (primitive != TSR_PRIMITIVE_TRIANGLES) {
        record->thickness =
            whole_pixels(primitive == TSR_PRIMITIVE_LINES ? state->line.width : state->point.size);
        nudge(&record->to_clip, primitive == TSR_PRIMITIVE_LINES ? LINE_NUDGE : POINT_NUDGE);
        return;
    }
    record->material.double_sided = !state->on.cull_face;
    record->uniforms.is_two_sided = style->shading.is_lit && style->shading.lighting.is_two_sided;
}

/* Without the steps that the primitives have been through already. */
static tsr_pipeline pipeline_for(const tgl_style *style, tgl_origin origin, bool is_polygon)
{
    tsr_pipeline pipeline = style->pipeline;
    pipeline.flat &= origin == FROM_PROGRAM;
    pipeline.clip_planes = (const float(*)[4])style->clip_planes;
    if (origin > FROM_POLYGON)
        pipeline.clip_plane_count = 0;
    if (origin != FROM_PIXELS && (style->depth_range[0] != 0 || style->depth_range[1] != 1))
        pipeline.depth_range = style->depth_range;
    if (is_polygon && gl->state.on.offset_fill) {
        pipeline.offset_slopes = gl->state.polygon.offset_factor;
        pipeline.offset_steps = gl->state.polygon.offset_units;
    }
    return pipeline;
}

void tgl_draw(const tgl_mesh *mesh, const tgl_style *style, tgl_origin origin)
{
    draw_record *record = tgl_batch_memory(sizeof *record);
    if (!record)
        return;
    tgl_uniforms *uniforms = &record->uniforms;
    tgl_describe_uniforms(uniforms, &style->shading);
    uniforms->origin = origin;
    const bool is_polygon = origin <= FROM_POLYGON && mesh->primitive == TSR_PRIMITIVE_TRIANGLES;
    uniforms->is_stippled = is_polygon && style->shading.has_stipple;

    const bool discards = style->pipeline.alpha_test != TSR_COMPARE_ALWAYS ||
                          uniforms->is_stippled || origin == FROM_SMOOTH_LINE ||
                          origin == FROM_SMOOTH_POINT;
    record->material = (tsr_material){.alpha_mode = discards ? TSR_ALPHA_MASK : TSR_ALPHA_OPAQUE,
                                      .mask_cutoff = &style->alpha_reference,
                                      .double_sided = true,
                                      .uniforms = uniforms};
    record->pipeline = pipeline_for(style, origin, is_polygon);
    if (origin == FROM_PROGRAM)
        describe_geometry(record, style, mesh->primitive);
    record->material.shader = tgl_choose_shader(uniforms, mesh);

    const tsr_draw draw = {
        .mesh = &mesh->view,
        .material = &record->material,
        .transforms = origin == FROM_PROGRAM ? &record->to_clip : NULL,
        .primitive = mesh->primitive,
        .line_thickness = mesh->primitive == TSR_PRIMITIVE_TRIANGLES ? NULL : &record->thickness,
        .moved_bounds = &mesh->view.bounds,
        .pipeline = &record->pipeline,
    };
    tgl_add_draw(
        &draw, origin == FROM_PIXELS ? whole_surface() : tgl_surface_rect(gl->state.viewport.rect),
        style->buffers);
}
