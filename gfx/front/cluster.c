#include "cluster.h"

#include <emmintrin.h>

static const tsr_mat4 identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

void cluster_begin(cluster_cursor *cluster, const pass_plan *plan)
{
    cluster->plan = plan;
    cluster->draw_first = cluster->draw_end = 0;
    cluster->instance_first = cluster->instance_end = 0;
    cluster->vertices.draw = &cluster->state;
    cluster->vertices.instance = &cluster->instance;
}

/* The last draw that starts at or before the cluster, which passes over empty draws. */
static const draw_plan *find_draw(const pass_plan *plan, uint32_t number)
{
    const draw_plan *draw = plan->draws;
    for (uint32_t count = plan->pass->draw_count; count > 1; count -= count / 2)
        draw += draw[count / 2].first_cluster <= number ? count / 2 : 0;
    return draw;
}

static float clamp_unit(float value)
{
    return MIN(MAX(value, 0.0f), 1.0f);
}

static void enter_draw(cluster_cursor *cluster, const draw_plan *planned)
{
    const pass_plan *plan = cluster->plan;
    const tsr_draw *draw = &plan->pass->draws[planned - plan->draws];
    const tsr_material *material = tsr_material_of(draw);
    tsr_color c = material->color;
    c = c.r == 0 && c.g == 0 && c.b == 0 && c.a == 0
            ? (tsr_color){1, 1, 1, 1}
            : (tsr_color){clamp_unit(c.r), clamp_unit(c.g), clamp_unit(c.b), clamp_unit(c.a)};

    cluster->draw = draw;
    cluster->draw_plan = planned;
    cluster->draw_first = planned[0].first_cluster;
    cluster->draw_end = planned[1].first_cluster;
    cluster->traits = planned->program->traits();
    cluster->state = (tsr_draw_state){plan->pass, draw->mesh, material, c};
    cluster->double_sided = material->double_sided || plan->pass->double_sided ||
                            draw->primitive != TSR_PRIMITIVE_TRIANGLES;
}

static tsr_vec3 column_of(const tsr_mat4 *matrix, size_t column)
{
    const float *m = &matrix->m[4 * column];
    return (tsr_vec3){m[0], m[1], m[2]};
}

/* tsr_mat4_multiply, a column at a time. Every x86-64 CPU has SSE. */
static void multiply(tsr_mat4 *product, const tsr_mat4 *second, const tsr_mat4 *first)
{
    __m128 s[4];
    for (size_t i = 0; i < 4; i++)
        s[i] = _mm_loadu_ps(&second->m[4 * i]);
    for (size_t i = 0; i < 16; i += 4) {
        const float *f = &first->m[i];
        _mm_storeu_ps(&product->m[i], s[0] * f[0] + s[1] * f[1] + s[2] * f[2] + s[3] * f[3]);
    }
}

static void enter_instance(cluster_cursor *cluster, uint32_t number)
{
    uint32_t size = cluster->draw_plan->clusters_per_instance;
    uint32_t index = (number - cluster->draw_first) / size;
    cluster->instance_first = cluster->draw_first + index * size;
    cluster->instance_end = cluster->instance_first + size;

    const tsr_mat4 *model =
        cluster->draw->transforms ? &cluster->draw->transforms[index] : &identity;
    cluster->instance.index = index;
    cluster->instance.model_to_world = *model;
    multiply(&cluster->instance.model_to_clip, &cluster->plan->pass->view_projection, model);
    cluster->has_normal_matrix = false;

    /* y counts down, which makes anticlockwise negative. A mirroring transform turns that round. */
    float determinant =
        tsr_vec3_dot(tsr_vec3_cross(column_of(model, 0), column_of(model, 1)), column_of(model, 2));
    bool mirrored = determinant < 0 && cluster->draw->primitive == TSR_PRIMITIVE_TRIANGLES;
    cluster->front_sign = mirrored ? 1.0f : -1.0f;
}

void cluster_seek(cluster_cursor *cluster, uint32_t number)
{
    cluster->number = number;
    if (number >= cluster->instance_first && number < cluster->instance_end)
        return;
    if (number < cluster->draw_first || number >= cluster->draw_end)
        enter_draw(cluster, find_draw(cluster->plan, number));
    enter_instance(cluster, number);
}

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
    instance->normal_to_world = identity;
    for (size_t i = 0; i < 3; i++) {
        tsr_vec3 column = tsr_vec3_scale(cofactors[i], scale);
        copy_bytes(&instance->normal_to_world.m[4 * i], &column, sizeof column);
    }
}

static void list_meshlet(cluster_cursor *cluster)
{
    const tsr_meshlet *meshlet = meshlet_of(cluster);
    cluster->vertices.indices = NULL;
    cluster->vertices.first = meshlet->first_vertex;
    cluster->vertices.end = MIN(meshlet->vertex_count, TSR_MESHLET_VERTICES);
    cluster->corners = cluster->state.mesh->meshlet_triangles + meshlet->first_triangle;
    cluster->triangle_count = MIN(meshlet->triangle_count, TSR_MESHLET_TRIANGLES);
}

/* A plain mesh's triangles share no vertices: finding the shared ones would cost more. */
static void list_plain_triangles(cluster_cursor *cluster)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    uint32_t first = (cluster->number - cluster->instance_first) * PLAIN_TRIANGLES;
    uint32_t count = MIN(index_count_of(mesh) / 3 - first, PLAIN_TRIANGLES);
    for (uint32_t i = 0; i < 3 * PLAIN_TRIANGLES; i++)
        cluster->indices[i] = i < 3 * count ? plain_vertex(mesh, 3 * first + i) : 0;
    cluster->vertices.indices = cluster->indices;
    cluster->vertices.end = 3 * count;
    cluster->corners = tsr_plain_corners;
    cluster->triangle_count = count;
}

static void project(cluster_cursor *cluster)
{
    const pass_plan *plan = cluster->plan;
    const float scale_x = plan->scale_x, scale_y = plan->scale_y;
    const float offset_x = plan->offset_x, offset_y = plan->offset_y;
    const tsr_vertex_batch *vertices = &cluster->vertices;
    const uint32_t count = vertices->end;
    const tsr_vf zero = tsr_vf_splat(0);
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
                      tsr_vf_less(z, tsr_vf_splat(0x1p60f)) & tsr_vf_less(zero, inverse_w) &
                      tsr_vf_less_equal(-w, clip_z);
        z = tsr_vf_select(safe, tsr_vf_max(z, zero), zero);
        const tsr_vf row[4] = {tsr_vf_select(safe, tsr_vf_nearest(x), tsr_vf_splat(UNSAFE_X)),
                               tsr_vf_nearest(y), z, inverse_w};
        tsr_table_store(cluster->screen.table, i, row);

        tsr_vm real = tsr_vi_less(tsr_lane_numbers(), tsr_vi_splat((int32_t)(count - i)));
        nearest = tsr_vf_select(real, tsr_vf_min(z, nearest), nearest);
    }
    cluster->nearest = tsr_vf_lowest(nearest);
}

void cluster_list(cluster_cursor *cluster)
{
    cluster->vertices.begin = 0;
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        cluster_list_lines(cluster);
    else if (cluster->state.mesh->meshlets)
        list_meshlet(cluster);
    else
        list_plain_triangles(cluster);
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

void cluster_prefetch(const cluster_cursor *cluster, uint32_t number, bool with_varyings)
{
    if (number < cluster->instance_first || number >= cluster->instance_end)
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

/* Vertices lie in the order of first use, so a few triangles use a short run of them. */
void cluster_narrow(cluster_cursor *cluster, const uint32_t *corners, uint32_t count)
{
    if (count > 256 / TSR_LANES || cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        return;
    __m128i lowest = _mm_set1_epi8(-1), highest = _mm_setzero_si128();
    for (uint32_t i = 0; i < count; i++) {
        lowest = _mm_min_epu8(lowest, _mm_cvtsi32_si128((int32_t)corners[i]));
        highest = _mm_max_epu8(highest, _mm_cvtsi32_si128((int32_t)corners[i]));
    }
    uint32_t low = (uint32_t)_mm_cvtsi128_si32(lowest), high = (uint32_t)_mm_cvtsi128_si32(highest);
    low = MIN(MIN(corner_of(low, 0), corner_of(low, 1)), corner_of(low, 2));
    high = MAX(MAX(corner_of(high, 0), corner_of(high, 1)), corner_of(high, 2));
    cluster->vertices.begin = low / TSR_LANES * TSR_LANES;
    cluster->vertices.end = MIN(cluster->vertices.end, high + 1);
}

void cluster_transform(cluster_cursor *cluster, bool with_varyings)
{
    /* A shader that moves vertices may move them along their normals. */
    if ((with_varyings || !cluster->traits.rigid) && !cluster->has_normal_matrix) {
        make_normal_matrix(&cluster->instance);
        cluster->has_normal_matrix = true;
    }
    const tsr_program *program = cluster->draw_plan->program;
    (with_varyings ? program->vertex : program->position)(&cluster->vertices);

    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        cluster_widen_lines(cluster);
    project(cluster);
}
