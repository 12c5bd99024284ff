/*
 * Morphs and skins a vector of vertices at a time. Each meshlet then gets the bounds of its new
 * vertices, so the renderer culls it as it does one that never moves.
 */
#include "deform.h"

#include <tessera/vmath.h>

#include "../base/base.h"

#define MARGIN 16 /* Beside an array, for loads that start up to two vertices off. */

/* One meshlet's results. A whole vector stored in the mesh would reach into another task's. */
typedef struct meshlet_arrays {
    float arrays[TSR_TSM_BIND_ARRAYS][MARGIN + TSR_MESHLET_VERTICES + MARGIN] TSR_ALIGNED;
} meshlet_arrays;

/* Some vertices of a deformer's arrays. */
typedef struct source {
    const float *first;
    size_t stride;
} source;

TSR_INLINE tsr_vf3 load3(source from, size_t array)
{
    const float *x = from.first + array * from.stride;
    return (tsr_vf3){tsr_vf_load(x), tsr_vf_load(x + from.stride),
                     tsr_vf_load(x + 2 * from.stride)};
}

TSR_INLINE void store3(meshlet_arrays *out, size_t array, size_t vertex, tsr_vf3 value)
{
    tsr_vf_store(&out->arrays[array][MARGIN + vertex], value.x);
    tsr_vf_store(&out->arrays[array + 1][MARGIN + vertex], value.y);
    tsr_vf_store(&out->arrays[array + 2][MARGIN + vertex], value.z);
}

TSR_INLINE void morph(const pose_state *pose, const tsr_tsm_deformer *deformer, source from,
                      tsr_vf3 *position, tsr_vf3 *normal)
{
    size_t array = TSR_TSM_BIND_ARRAYS + 2 * (size_t)deformer->influence_count;
    for (uint32_t i = 0; i < deformer->morph_count; i++, array += TSR_TSM_MORPH_ARRAYS) {
        const float weight = pose->values[deformer->first_weight + i];
        if (weight == 0)
            continue;
        *position = tsr_vf3_add(*position, tsr_vf3_scale(load3(from, array), tsr_vf_splat(weight)));
        *normal = tsr_vf3_add(*normal, tsr_vf3_scale(load3(from, array + 3), tsr_vf_splat(weight)));
    }
}

/* Joints are finite, so a weight of zero changes no sum, and a vector of those can be skipped. */
TSR_INLINE void blend_joints(const pose_state *pose, const tsr_tsm_deformer *deformer, source from,
                             tsr_vf sum[3][4])
{
    const float *joints = pose->joints[deformer->first_joint].rows[0];
    const tsr_vi last = tsr_vi_splat((int32_t)MIN(deformer->joint_count - 1, 1 << 24));
    TSR_UNROLL
    for (size_t i = 0; i < 12; i++)
        sum[i / 4][i % 4] = tsr_vf_splat(0);
    for (size_t i = 0; i < deformer->influence_count; i++) {
        const float *pair = from.first + (TSR_TSM_BIND_ARRAYS + 2 * i) * from.stride;
        const tsr_vf weight = tsr_vf_load(pair + from.stride);
        if (tsr_all(tsr_vf_equal(weight, tsr_vf_splat(0))))
            continue;
        uint32_t offsets[TSR_LANES] TSR_ALIGNED;
        tsr_vi_store(offsets, tsr_vi_min(tsr_vi_load(pair) & INT32_MAX, last) * 12);
        __asm__("" : "+m"(offsets)); /* Reading lanes back is cheaper than extracting them. */
        TSR_UNROLL
        for (size_t row = 0; row < 3; row++) {
            tsr_vf terms[4];
            tsr_load_rows(joints + 4 * row, offsets, terms);
            TSR_UNROLL
            for (size_t column = 0; column < 4; column++)
                sum[row][column] += terms[column] * weight;
        }
    }
}

TSR_INLINE tsr_vf3 times(const tsr_vf3 rows[3], tsr_vf3 a)
{
    return (tsr_vf3){tsr_vf3_dot(rows[0], a), tsr_vf3_dot(rows[1], a), tsr_vf3_dot(rows[2], a)};
}

TSR_INLINE void deform_vector(const pose_state *pose, const deformed_mesh *mesh, source from,
                              meshlet_arrays *out, size_t vertex)
{
    const tsr_tsm_deformer *deformer = mesh->deformer;
    tsr_vf3 position = load3(from, TSR_TSM_BIND_POSITIONS);
    tsr_vf3 normal = deformer->is_flat ? position : load3(from, TSR_TSM_BIND_NORMALS);
    tsr_vf3 tangent = mesh->tangents ? load3(from, TSR_TSM_BIND_TANGENTS) : position;
    morph(pose, deformer, from, &position, &normal);

    if (deformer->influence_count) {
        tsr_vf m[3][4];
        blend_joints(pose, deformer, from, m);
        const tsr_vf3 rows[3] = {
            {m[0][0], m[0][1], m[0][2]}, {m[1][0], m[1][1], m[1][2]}, {m[2][0], m[2][1], m[2][2]}};
        position = tsr_vf3_add(times(rows, position), (tsr_vf3){m[0][3], m[1][3], m[2][3]});
        if (mesh->tangents)
            tangent = times(rows, tangent);
        if (!deformer->is_flat) { /* The cofactors are the inverse transpose, but for a factor. */
            const tsr_vf3 cofactors[3] = {tsr_vf3_cross(rows[1], rows[2]),
                                          tsr_vf3_cross(rows[2], rows[0]),
                                          tsr_vf3_cross(rows[0], rows[1])};
            normal = tsr_vf3_normalize(times(cofactors, normal));
        }
    }
    store3(out, TSR_TSM_BIND_POSITIONS, vertex, position);
    store3(out, TSR_TSM_BIND_NORMALS, vertex, normal);
    store3(out, TSR_TSM_BIND_TANGENTS, vertex, tangent);
}

/* One coordinate of one corner of each vertex's triangle, which starts up to two vertices back. */
TSR_INLINE tsr_vf corner_of(const float *own, tsr_vi place_in_triangle, int corner)
{
    const tsr_vf later =
        tsr_vf_select(tsr_vi_equal(place_in_triangle, tsr_vi_splat(1)),
                      tsr_vf_load(own + corner - 1), tsr_vf_load(own + corner - 2));
    return tsr_vf_select(tsr_vi_equal(place_in_triangle, tsr_vi_splat(0)),
                         tsr_vf_load(own + corner), later);
}

/* The meshlet's triangles are its vertices in threes, as the baker leaves a flat mesh's. */
static void make_flat_normals(meshlet_arrays *out, uint32_t vertex_count)
{
    for (size_t axis = 0; axis < 3; axis++) { /* A damaged file may end in part of a triangle. */
        float *first = out->arrays[axis] + MARGIN;
        first[-2] = first[-1] = first[vertex_count] = first[vertex_count + 1] = 0;
    }
    for (uint32_t vertex = 0; vertex < vertex_count; vertex += TSR_LANES) {
        const tsr_vi numbers = tsr_lane_numbers() + (int32_t)vertex;
        const tsr_vi places = numbers - (numbers * 43 >> 7) * 3; /* 43 is 128/3. */
        tsr_vf3 corners[3];
        TSR_UNROLL
        for (int i = 0; i < 3; i++)
            corners[i] = (tsr_vf3){corner_of(&out->arrays[0][MARGIN + vertex], places, i),
                                   corner_of(&out->arrays[1][MARGIN + vertex], places, i),
                                   corner_of(&out->arrays[2][MARGIN + vertex], places, i)};
        store3(out, TSR_TSM_BIND_NORMALS, vertex,
               tsr_vf3_normalize(tsr_vf3_cross(tsr_vf3_sub(corners[1], corners[0]),
                                               tsr_vf3_sub(corners[2], corners[0]))));
    }
}

/* It passes over a NaN, whose triangles are not drawn. */
static tsr_bounds measure(const meshlet_arrays *out, uint32_t vertex_count)
{
    float least[3], most[3];
    for (size_t axis = 0; axis < 3; axis++) {
        tsr_vf low = tsr_vf_splat(__builtin_inff()), negated_high = low;
        for (uint32_t vertex = 0; vertex < vertex_count; vertex += TSR_LANES) {
            const tsr_vf x = tsr_vf_load(&out->arrays[axis][MARGIN + vertex]);
            const tsr_vm real =
                tsr_vi_less(tsr_lane_numbers(), tsr_vi_splat((int32_t)(vertex_count - vertex)));
            low = tsr_vf_select(real & tsr_vf_less(x, low), x, low);
            negated_high = tsr_vf_select(real & tsr_vf_less(-x, negated_high), -x, negated_high);
        }
        least[axis] = tsr_vf_lowest(low) + 0.0f; /* Which zero won depends on the width. */
        most[axis] = 0.0f - tsr_vf_lowest(negated_high);
    }
    return (tsr_bounds){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
}

static void keep(float *attribute, size_t stride, const meshlet_arrays *out, size_t array,
                 size_t first, size_t count)
{
    for (size_t i = 0; attribute && i < 3; i++) {
        float *to = attribute + i * stride + first;
        const float *from = out->arrays[array + i] + MARGIN;
        if (count < TSR_LANES) {
            copy_bytes(to, from, count * sizeof *to);
            continue;
        }
        for (size_t done = 0; done + TSR_LANES < count; done += TSR_LANES)
            tsr_vf_store(to + done, tsr_vf_load(from + done));
        tsr_vf_store(to + count - TSR_LANES, tsr_vf_load(from + count - TSR_LANES));
    }
}

void TSR_PER_SIMD(tsr_deform)(const pose_state *pose, const deformed_mesh *mesh, uint32_t task)
{
    const float *arrays = model_data(pose->file, mesh->deformer->arrays);
    const size_t stride = mesh->mesh.vertex_count + TSR_TSM_PADDING;
    const uint32_t end = MIN((task + 1) * MESHLETS_PER_TASK, mesh->mesh.meshlet_count);
    meshlet_arrays out;
    for (uint32_t i = task * MESHLETS_PER_TASK; i < end; i++) {
        tsr_meshlet *meshlet = &mesh->meshlets[i];
        const uint32_t first = meshlet->first_vertex, count = meshlet->vertex_count;
        for (uint32_t vertex = 0; vertex < count; vertex += TSR_LANES)
            deform_vector(pose, mesh, (source){arrays + first + vertex, stride}, &out, vertex);
        if (mesh->deformer->is_flat && mesh->normals)
            make_flat_normals(&out, count);
        meshlet->bounds = measure(&out, count);
        keep(mesh->positions, stride, &out, TSR_TSM_BIND_POSITIONS, first, count);
        keep(mesh->normals, stride, &out, TSR_TSM_BIND_NORMALS, first, count);
        keep(mesh->tangents, stride, &out, TSR_TSM_BIND_TANGENTS, first, count);
    }
}
