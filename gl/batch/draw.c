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

static void nudge(tsr_mat4 *to_clip)
{
    const GLint *viewport = gl->state.viewport.rect;
    for (float *column = to_clip->m; column < to_clip->m + 16; column += 4) {
        column[0] += column[3] * (2 * STROKE_NUDGE_X / (float)MAX(viewport[2], 1));
        column[1] += column[3] * (2 * STROKE_NUDGE_Y / (float)MAX(viewport[3], 1));
    }
}

/* The renderer culls, clips and widens the program's own primitives. */
static void describe_geometry(draw_record *record, const tgl_style *style, tsr_primitive primitive)
{
    const tgl_settings *state = &gl->state;
    record->to_clip = tsr_mat4_multiply(*matrix_of(PROJECTION), *matrix_of(MODELVIEW));
    record->pipeline.clip_planes = (const float(*)[4])style->clip_planes;
    if (primitive != TSR_PRIMITIVE_TRIANGLES) {
        record->thickness =
            whole_pixels(primitive == TSR_PRIMITIVE_LINES ? state->line.width : state->point.size);
        nudge(&record->to_clip);
        return;
    }
    record->material.double_sided = !state->on.cull_face;
    record->uniforms.is_two_sided = style->shading.is_lit && style->shading.lighting.is_two_sided;
    if (state->on.offset_fill) {
        record->pipeline.offset_slopes = state->polygon.offset_factor;
        record->pipeline.offset_steps = state->polygon.offset_units;
    }
}

void tgl_draw(const tgl_mesh *mesh, const tgl_style *style, tgl_origin origin)
{
    draw_record *record = tgl_batch_memory(sizeof *record);
    if (!record)
        return;
    tgl_uniforms *uniforms = &record->uniforms;
    tgl_describe_uniforms(uniforms, &style->shading);
    uniforms->origin = origin;
    uniforms->is_stippled = style->shading.has_stipple && origin <= FROM_POLYGON &&
                            mesh->primitive == TSR_PRIMITIVE_TRIANGLES;

    const bool discards = style->pipeline.alpha_test != TSR_COMPARE_ALWAYS ||
                          uniforms->is_stippled || origin == FROM_SMOOTH_LINE ||
                          origin == FROM_SMOOTH_POINT;
    record->material = (tsr_material){.alpha_mode = discards ? TSR_ALPHA_MASK : TSR_ALPHA_OPAQUE,
                                      .mask_cutoff = &style->alpha_reference,
                                      .double_sided = true,
                                      .uniforms = uniforms};
    record->pipeline = style->pipeline;
    if (origin != FROM_PIXELS && (style->depth_range[0] != 0 || style->depth_range[1] != 1))
        record->pipeline.depth_range = style->depth_range;
    if (origin == FROM_PROGRAM) {
        describe_geometry(record, style, mesh->primitive);
    } else {
        record->pipeline.flat = false;
        record->pipeline.clip_plane_count = 0;
    }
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
