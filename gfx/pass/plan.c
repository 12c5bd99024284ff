/*
 * Makes a pass's plan: where its pixels and samples lie, which shader each draw runs, and which
 * numbers its clusters get. This is the serial part of a frame, so it does a fixed amount of work
 * for each draw and never looks at an instance.
 */
#include "plan.h"

#include "../base/billboard.h"
#include "defaults.h"

static void plan_area(pass_plan *plan)
{
    const tsr_pass *pass = plan->pass;
    const tsr_rect target = {
        0, 0, (int32_t)(pass->color.pixels ? pass->color.width : pass->depth.width),
        (int32_t)(pass->color.pixels ? pass->color.height : pass->depth.height)};
    const tsr_rect viewport = pass->viewport_rect ? *pass->viewport_rect : target;
    plan->scale_x = (float)viewport.width * (SUBPIXELS / 2.0f);
    plan->scale_y = (float)viewport.height * (SUBPIXELS / -2.0f);
    plan->offset_x = ((float)viewport.x - 0.5f) * SUBPIXELS + plan->scale_x;
    plan->offset_y = ((float)viewport.y - 0.5f) * SUBPIXELS - plan->scale_y;

    const tsr_rect area = tsr_rect_intersect(tsr_rect_intersect(target, viewport),
                                             pass->scissor_rect ? *pass->scissor_rect : target);
    plan->pixels = area.width
                       ? (box){area.x, area.y, area.x + area.width - 1, area.y + area.height - 1}
                       : EMPTY_BOX;
    uint32_t tile_size = plan->frame->settings.tile_size;
    plan->tile_shift = __builtin_ctz(tile_size ? tile_size : TSR_CELL_SIZE);
    plan->tiles = box_shift_right(plan->pixels, plan->tile_shift);
}

static void plan_samples(pass_plan *plan)
{
    static const int32_t sixteenths[MAX_SAMPLES][2] = {{6, 2}, {14, 6}, {2, 10}, {10, 14}};
    plan->samples = MAX(plan->pass->samples, 1);
    if (plan->samples == 1)
        return;
    for (int s = 0; s < MAX_SAMPLES; s++) {
        plan->sample_x[s] = (sixteenths[s][0] - 8) * (SUBPIXELS / 16);
        plan->sample_y[s] = (sixteenths[s][1] - 8) * (SUBPIXELS / 16);
    }
    plan->sample_reach = 6 * (SUBPIXELS / 16);
}

static tsr_vec3 row_of(const tsr_mat4 *matrix, size_t row)
{
    return (tsr_vec3){matrix->m[row], matrix->m[row + 4], matrix->m[row + 8]};
}

/* The eye is the point whose clip-space x, y and w are all zero, which Cramer's rule finds. */
static tsr_vec3 eye_of(const tsr_mat4 *camera)
{
    const tsr_vec3 x = row_of(camera, 0), y = row_of(camera, 1), w = row_of(camera, 3);
    const tsr_vec3 along_view = tsr_vec3_cross(x, y);
    const float determinant = tsr_vec3_dot(along_view, w);
    if (determinant == 0) { /* Orthographic: the eye lies far off, against the rise of depth. */
        const float far_off = tsr_vec3_dot(along_view, row_of(camera, 2)) < 0 ? 1e12f : -1e12f;
        return tsr_vec3_scale(tsr_vec3_normalize(along_view), far_off);
    }
    tsr_vec3 sum = tsr_vec3_scale(tsr_vec3_cross(y, w), camera->m[12]);
    sum = tsr_vec3_add(sum, tsr_vec3_scale(tsr_vec3_cross(w, x), camera->m[13]));
    sum = tsr_vec3_add(sum, tsr_vec3_scale(along_view, camera->m[15]));
    return tsr_vec3_scale(sum, -1 / determinant);
}

/* As tsr_pass.uniforms promises. */
static void borrow_uniforms(pass_plan *plan)
{
    const tsr_pass *later = plan->pass, *end = plan->frame->passes + plan->frame->pass_count;
    if (later->color.pixels || later->uniforms)
        return;
    while (later < end && !later->color.pixels)
        later++;
    if (later == end)
        return;
    plan->completed = *plan->pass;
    plan->completed.uniforms = later->uniforms;
    plan->pass = &plan->completed;
}

static uint64_t clusters_in(const tsr_mesh *mesh, tsr_primitive primitive)
{
    uint32_t indices = index_count_of(mesh);
    if (indices == 0)
        return 0;
    if (is_stroke(primitive))
        return divide_up(stroke_count_of(mesh, primitive), PLAIN_LINES);
    if (primitive == TSR_PRIMITIVE_WIREFRAME)
        return mesh->meshlets ? (uint64_t)mesh->meshlet_count * WIREFRAME_CLUSTERS_PER_MESHLET
                              : divide_up(indices / 3, WIREFRAME_TRIANGLES);
    return mesh->meshlets ? mesh->meshlet_count : divide_up(indices / 3, PLAIN_TRIANGLES);
}

static uint64_t triangles_in(const tsr_mesh *mesh, tsr_primitive primitive)
{
    uint64_t indices = index_count_of(mesh);
    if (is_stroke(primitive))
        return 2ULL * stroke_count_of(mesh, primitive);
    return indices / 3 * (primitive == TSR_PRIMITIVE_WIREFRAME ? 6 : 1);
}

/* Lines that have thinned to nothing are left out, so no later stage meets a width of zero. */
static uint64_t instances_drawn(const tsr_draw *draw)
{
    const bool vanished =
        draw->primitive != TSR_PRIMITIVE_TRIANGLES && !(line_thickness_of(draw) > 0);
    return vanished ? 0 : instance_count_of(draw);
}

static const tsr_shader *shader_of(const tsr_pass *pass, const tsr_draw *draw)
{
    const tsr_material *material = material_of(draw);
    if (material->shader)
        return material->shader;
    tsr_shading *shading = pass->shading ? pass->shading : tsr_shading_lit;
    if (!draw->instance_colors || draw->mesh->colors.data)
        return shading(material, draw->mesh);

    /* To a shading, an instance's colour is a vertex colour that no triangle varies. */
    tsr_mesh colored = *draw->mesh;
    colored.colors = (tsr_attribute){draw->instance_colors, .faceted = true};
    return shading(material, &colored);
}

static tsr_status plan_draw(pass_plan *plan, uint32_t index, tsr_simd simd)
{
    const tsr_draw *draw = &plan->pass->draws[index];
    tsr_status status = tsr_check_draw(draw);
    if (status != TSR_OK)
        return status;

    const tsr_shader *shader = shader_of(plan->pass, draw);
    status = tsr_check_shader(shader, simd);
    if (status != TSR_OK)
        return status;

    const uint64_t instances = instances_drawn(draw);
    const uint64_t clusters = clusters_in(draw->mesh, draw->primitive);
    if (clusters > MAX_CLUSTERS || clusters * instances > MAX_CLUSTERS - plan->cluster_count)
        return TSR_ERROR_TOO_MUCH_GEOMETRY;
    plan->draws[index] = (draw_plan){plan->cluster_count, (uint32_t)clusters,
                                     .program = shader->programs[simd - TSR_SIMD_SCALAR]};
    plan->cluster_count += (uint32_t)(clusters * instances);
    plan->triangle_count += triangles_in(draw->mesh, draw->primitive) * instances;
    plan->has_queries |= draw->visible_samples != NULL;
    plan->has_pipelines |= draw->pipeline != NULL;
    return TSR_OK;
}

static run_kind run_of(const tsr_draw *draw)
{
    const tsr_pipeline *pipeline = pipeline_of(draw);
    if (draw->visible_samples || pipeline->keeps_depth || pipeline->kept_bits ||
        uses_stencil(pipeline) || !blends_with(pipeline, TSR_FACTOR_ONE, TSR_FACTOR_ZERO))
        return RUN_IN_ORDER;
    return depth_test_of(pipeline) == TSR_COMPARE_LESS         ? RUN_FIRST_WINS
           : depth_test_of(pipeline) == TSR_COMPARE_LESS_EQUAL ? RUN_LAST_WINS
                                                               : RUN_IN_ORDER;
}

/* From the last draw back, so that each knows where its run ends. */
static void plan_runs(pass_plan *plan)
{
    plan->clip_to_world = tsr_mat4_inverse(plan->pass->view_projection);
    run_kind run = RUN_FIRST_WINS;
    uint32_t end = plan->cluster_count;
    bool has_begun = false;
    for (uint32_t i = plan->pass->draw_count; i-- > 0;) {
        const tsr_draw *draw = &plan->pass->draws[i];
        if (!is_blended(draw)) {
            if (has_begun && run_of(draw) != run)
                end = plan->draws[i + 1].first_cluster;
            run = run_of(draw);
            has_begun = true;
        }
        plan->draws[i].run = run;
        plan->draws[i].run_end = end;
        plan->uses_stencil |= uses_stencil(pipeline_of(draw));
    }
    plan->has_order = run == RUN_IN_ORDER || end < plan->cluster_count;
}

tsr_status tsr_plan_pass(pass_plan *plan, const tsr_frame *frame, uint32_t index,
                         const tsr_limits *limits, tsr_simd simd, uint32_t *bad_draw)
{
    const tsr_pass *pass = &frame->passes[index];
    *plan = (pass_plan){.frame = frame, .pass = pass, .index = index, .draws = plan->draws};
    *bad_draw = TSR_NOWHERE;
    tsr_status status = tsr_check_pass(pass, limits);
    if (status != TSR_OK)
        return status;

    borrow_uniforms(plan);
    plan_area(plan);
    plan_samples(plan);
    plan->eye = eye_of(&pass->view_projection);
    plan->camera_axes = camera_axes(&pass->view_projection);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        status = plan_draw(plan, i, simd);
        if (status != TSR_OK) {
            *bad_draw = i;
            return status;
        }
    }
    plan->draws[pass->draw_count].first_cluster = plan->cluster_count;
    plan->draws[pass->draw_count].run = RUN_FIRST_WINS;
    plan->uses_stencil = pass->stencil.values;
    if (plan->has_pipelines)
        plan_runs(plan);
    return TSR_OK;
}
