/*
 * Takes the selected vertices through the vertex shader, the division by w and the viewport, and
 * snaps them to 1/256 of a pixel. Snapped positions are whole numbers, which is what makes coverage
 * exact. A vertex that cannot be projected is marked unsafe, and left to clip.c.
 */
#include "geometry.h"

#include "corners.h"
#include "lines.h"

/* The inverse transpose, scaled to about 1 so that squared lengths stay in range. */
static void make_normal_matrix(tsr_instance *instance)
{
    const tsr_mat4 *model = &instance->model_to_world;
    tsr_vec3 cofactors[3];
    float size = 0;
    for (size_t i = 0; i < 3; i++) {
        tsr_vec3 c = tsr_vec3_cross(column_of(model, (i + 1) % 3), column_of(model, (i + 2) % 3));
        size += __builtin_fabsf(c.x) + __builtin_fabsf(c.y) + __builtin_fabsf(c.z);
        cofactors[i] = c;
    }
    float scale = (tsr_vec3_dot(cofactors[0], column_of(model, 0)) < 0 ? -3.0f : 3.0f) / size;
    instance->normal_to_world = (tsr_mat4){{[15] = 1}};
    for (size_t i = 0; i < 3; i++) {
        tsr_vec3 column = tsr_vec3_scale(cofactors[i], scale);
        copy_bytes(&instance->normal_to_world.m[4 * i], &column, sizeof column);
    }
}

static void project(cluster_cursor *cluster, uint32_t count)
{
    const pass_plan *plan = cluster->plan;
    const float scale_x = plan->scale_x, scale_y = plan->scale_y;
    const float offset_x = plan->offset_x, offset_y = plan->offset_y;
    const tsr_vertex_batch *vertices = &cluster->vertices;
    const tsr_vf zero = tsr_vf_splat(0), far_depth = tsr_vf_splat(cluster->far_depth);
    tsr_vf nearest = tsr_vf_splat(1);

    for (uint32_t i = vertices->begin; i < count; i += TSR_LANES) {
        tsr_vf clip_z = tsr_vf_load(&vertices->clip[2][i]);
        tsr_vf w = tsr_vf_load(&vertices->clip[3][i]);
        tsr_vf inverse_w = 1.0f / w;
        tsr_vf x = tsr_vf_load(&vertices->clip[0][i]) * inverse_w * scale_x + offset_x;
        tsr_vf y = tsr_vf_load(&vertices->clip[1][i]) * inverse_w * scale_y + offset_y;
        tsr_vf z = clip_z * inverse_w * 0.5f + 0.5f;

        tsr_vm safe = tsr_vf_less(tsr_vf_abs(x), tsr_vf_splat(GUARD_BAND)) &
                      tsr_vf_less(tsr_vf_abs(y), tsr_vf_splat(GUARD_BAND)) &
                      tsr_vf_less_equal(z, far_depth) & tsr_vf_less(zero, inverse_w) &
                      tsr_vf_less_equal(-w, clip_z);
        z = tsr_vf_select(safe, tsr_vf_max(z, zero), zero);
        const tsr_vf row[4] = {tsr_vf_select(safe, tsr_vf_nearest(x), tsr_vf_splat(UNSAFE_X)),
                               tsr_vf_nearest(y), z, inverse_w};
        tsr_table_store(cluster->screen.table, i, row);

        tsr_vm real = lanes_below(i, count);
        nearest = tsr_vf_select(real, tsr_vf_min(z, nearest), nearest);
    }
    cluster->nearest = tsr_vf_lowest(nearest);
}

/* Few draws have clip planes or a depth range, so those are a scalar step of their own. */
static void confine(cluster_cursor *cluster, uint32_t count)
{
    const tsr_vertex_batch *vertices = &cluster->vertices;
    cluster->nearest = FAR_DEPTH;
    for (uint32_t v = vertices->begin; v < count; v++) {
        float *x = &cluster->screen.table[tsr_table_index(v, SCREEN_X)];
        float *z = &cluster->screen.table[tsr_table_index(v, SCREEN_Z)];
        for (uint32_t i = 0; i < cluster->pipeline->clip_plane_count; i++) {
            const float *plane = cluster->clip_planes[i];
            if (!(plane[0] * vertices->clip[0][v] + plane[1] * vertices->clip[1][v] +
                      plane[2] * vertices->clip[2][v] + plane[3] * vertices->clip[3][v] >=
                  0))
                *x = UNSAFE_X;
        }
        *z = *x == UNSAFE_X ? 0 : in_depth_range(cluster->pipeline, *z);
        cluster->nearest = MIN(cluster->nearest, *z);
    }
    /* Assembly does not read a fourth corner, so the third has to say that it needs clipping. */
    for (uint32_t i = 0; cluster->corner_count == 4 && i < cluster->selected_count; i++) {
        float *table = cluster->screen.table;
        if (table[tsr_table_index(corner_of(cluster->selected[i], 3), SCREEN_X)] == UNSAFE_X)
            table[tsr_table_index(corner_of(cluster->selected[i], 2), SCREEN_X)] = UNSAFE_X;
    }
}

TSR_INLINE void run_vertex_shader(cluster_cursor *cluster, bool with_varyings)
{
    /* A shader that moves vertices may move them along their normals. */
    if ((with_varyings || !cluster->traits.rigid) && !cluster->has_normal_matrix) {
        make_normal_matrix(&cluster->instance);
        cluster->has_normal_matrix = true;
    }
    const tsr_program *program = cluster->program;
    (with_varyings ? program->vertex : program->position)(&cluster->vertices);
}

/* Each span overwrites what the spare lanes of the one before have left. */
static void run_on_spans(cluster_cursor *cluster, bool with_varyings)
{
    tsr_vertex_batch *vertices = &cluster->vertices;
    for (uint32_t i = 0; i < cluster->span_count; i++) {
        cluster_seek(cluster, cluster->spans[i].cluster);
        vertices->end = cluster->spans[i].end;
        run_vertex_shader(cluster, with_varyings);
        vertices->begin = vertices->end;
    }
    vertices->begin = 0;
}

void cluster_transform(cluster_cursor *cluster, bool with_varyings)
{
    if (cluster->span_count)
        run_on_spans(cluster, with_varyings);
    else
        run_vertex_shader(cluster, with_varyings);
    const uint32_t count = cluster->draw->primitive == TSR_PRIMITIVE_TRIANGLES
                               ? cluster->vertices.end
                               : lines_widen(cluster, with_varyings ? cluster->traits.varyings : 0);
    project(cluster, count);
    if (cluster->pipeline->clip_plane_count || cluster->pipeline->depth_range)
        confine(cluster, count);
    if (has_depth_offset(cluster->pipeline))
        cluster->nearest = 0;
}
