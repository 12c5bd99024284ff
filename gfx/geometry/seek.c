/*
 * Moves the cursor to a cluster: finds its draw and its instance, and makes that instance's
 * matrices. Successive clusters are mostly of one instance, so each of those steps is taken only
 * when the cursor leaves the range that it holds for.
 */
#include "geometry.h"

#include "instance.h"

void cluster_begin_pass(cluster_cursor *cluster, const pass_plan *plan)
{
    cluster->plan = plan;
    cluster->program = NULL;
    cluster->draw_first = cluster->draw_end = 0;
    cluster->instance_first = cluster->instance_end = 0;
    cluster->vertices.draw = &cluster->state;
    cluster->vertices.instance = &cluster->instance;
}

static float clamp_unit(float value)
{
    return MIN(MAX(value, 0.0f), 1.0f);
}

static void enter_pipeline(cluster_cursor *cluster, const tsr_draw *draw)
{
    const tsr_pipeline *pipeline = cluster->pipeline = pipeline_of(draw);
    cluster->state.alpha_test = compare_or(pipeline->alpha_test, TSR_COMPARE_GREATER_EQUAL);
    cluster->flat_varyings = pipeline->flat ? cluster->traits.flat_varyings : 0;
    cluster->alpha = draw->pipeline || is_blended(draw) ? 0 : 0xff000000;
    cluster->far_depth = draw->pipeline ? FAR_DEPTH : NO_FAR_PLANE;
    for (size_t i = 0; i < 4 * (size_t)pipeline->clip_plane_count; i++) {
        const float *plane = pipeline->clip_planes[i / 4];
        const float *m = &cluster->plan->clip_to_world.m[i % 4 * 4];
        cluster->clip_planes[i / 4][i % 4] =
            plane[0] * m[0] + plane[1] * m[1] + plane[2] * m[2] + plane[3] * m[3];
    }
}

static void enter_draw(cluster_cursor *cluster, uint32_t index)
{
    const pass_plan *plan = cluster->plan;
    const draw_plan *planned = &plan->draws[index];
    const tsr_draw *draw = &plan->pass->draws[index];
    const tsr_material *material = material_of(draw);
    const tsr_color c = base_color_of(material);

    cluster->draw = draw;
    cluster->draw_plan = planned;
    cluster->draw_first = planned[0].first_cluster;
    cluster->draw_end = planned[1].first_cluster;
    if (cluster->program != planned->program)
        cluster->traits = planned->program->traits();
    cluster->program = planned->program;
    cluster->state = (tsr_draw_state){
        .pass = plan->pass,
        .mesh = draw->mesh,
        .material = material,
        .color = {clamp_unit(c.r), clamp_unit(c.g), clamp_unit(c.b), clamp_unit(c.a)},
        .mask_cutoff = mask_cutoff_of(material),
        .eye = plan->eye,
    };
    cluster->corner_count = draw->primitive == TSR_PRIMITIVE_TRIANGLES ? 3 : 4;
    cluster->double_sided = material->double_sided || plan->pass->double_sided ||
                            draw->primitive != TSR_PRIMITIVE_TRIANGLES;
    enter_pipeline(cluster, draw);
}

static void enter_instance(cluster_cursor *cluster, uint32_t index)
{
    cluster->instance_first = first_cluster_of(cluster, index);
    cluster->instance_end = cluster->instance_first + cluster->draw_plan->clusters_per_instance;
    place_instance(cluster, index, &cluster->instance);
    cluster->has_normal_matrix = false;
    cluster->front_sign = front_sign_of(cluster, index);
    cluster->shown_sign =
        cluster->pipeline->culls_front ? -cluster->front_sign : cluster->front_sign;
}

void cluster_seek(cluster_cursor *cluster, uint32_t number)
{
    cluster->number = number;
    if (is_of_instance(cluster, number))
        return;
    if (!is_of_draw(cluster, number))
        enter_draw(cluster, draw_of_cluster(cluster->plan, number));
    enter_instance(cluster, instance_of(cluster, number));
}

TSR_INLINE void prefetch_attribute(const tsr_attribute *attribute, uint32_t components,
                                   const tsr_meshlet *meshlet)
{
    if (!attribute->data)
        return;
    const char *first = (const char *)attribute->data + 4 * (size_t)meshlet->first_vertex;
    TSR_UNROLL
    for (size_t c = 0; c < components; c++) {
        TSR_UNROLL
        for (size_t line = 0; line < 4 * TSR_MESHLET_VERTICES; line += 64)
            __builtin_prefetch(first + c * attribute->component_stride + line, 0, 2);
    }
}

void cluster_prefetch_instance(const cluster_cursor *cluster, uint32_t number)
{
    if (!is_of_draw(cluster, number) || !cluster->draw->transforms ||
        is_of_instance(cluster, number))
        return;
    const tsr_mat4 *transform = &cluster->draw->transforms[instance_of(cluster, number)];
    __builtin_prefetch(&transform->m[0]);
    __builtin_prefetch(&transform->m[15]);
}

void cluster_prefetch(const cluster_cursor *cluster, uint32_t number, bool with_varyings)
{
    if (!is_of_instance(cluster, number))
        return; /* Finding another draw costs as much as this saves. */
    const tsr_mesh *mesh = cluster->state.mesh;
    if (!mesh->meshlets || cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        return;

    const tsr_meshlet *meshlet = &mesh->meshlets[number - cluster->instance_first];
    prefetch_attribute(&mesh->positions, 3, meshlet);
    TSR_UNROLL
    for (size_t i = 0; i < 96; i += 16) /* Few meshlets have more. */
        __builtin_prefetch(mesh->meshlet_triangles + meshlet->first_triangle + i, 0, 2);
    if (with_varyings) {
        prefetch_attribute(&mesh->normals, 3, meshlet);
        prefetch_attribute(&mesh->uvs, 2, meshlet);
    }
}
