#include "deformation.h"

#include <math.h>

#define MOST_ARRAYS 65536

static float *record_of(const scene_deformation *shape, size_t vertex)
{
    return shape->vertices + vertex * tsr_tsm_deformer_arrays(&shape->record);
}

static const struct {
    int attribute, array;
} bound[] = {
    {TSR_TSM_POSITIONS, TSR_TSM_BIND_POSITIONS},
    {TSR_TSM_NORMALS, TSR_TSM_BIND_NORMALS},
    {SCENE_TANGENTS, TSR_TSM_BIND_TANGENTS},
};

/* The mesh's value of bound[which], or NULL. */
static float *value_of(const scene_mesh *mesh, size_t which, size_t vertex)
{
    float *values = mesh->attributes[bound[which].attribute];
    return values ? values + vertex * scene_components(bound[which].attribute) : NULL;
}

scene_deformation *deformation_start(scene_mesh *mesh, size_t influence_count, size_t morph_count)
{
    scene_deformation *shape = mesh->deformation = g_new0(scene_deformation, 1);
    shape->record.influence_count = MIN(influence_count, MOST_ARRAYS);
    shape->record.morph_count = MIN(morph_count, MOST_ARRAYS);
    uint64_t arrays = tsr_tsm_deformer_arrays(&shape->record);
    if (arrays > MOST_ARRAYS || arrays * mesh->vertex_count > BAKE_MAX_BYTES / sizeof(float))
        worker_fail("its skins and morph targets need more than the limit of 4 GiB");
    worker_earn(arrays * mesh->vertex_count / 8);

    shape->vertices = g_new0(float, arrays * mesh->vertex_count);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (size_t i = 0; i < G_N_ELEMENTS(bound); i++) {
            const float *value = value_of(mesh, i, vertex);
            if (value)
                memcpy(record_of(shape, vertex) + bound[i].array, value, sizeof(float[3]));
        }
    }
    return shape;
}

void deformation_add_influence(scene_deformation *shape, size_t vertex, double joint, double weight)
{
    if (!(weight > 0 && isfinite(weight)))
        return;
    if (!(joint >= 0 && joint < shape->joints->len - 1))
        worker_fail("a vertex uses a joint that its skin does not have");
    float *pair = record_of(shape, vertex) + TSR_TSM_BIND_ARRAYS;
    for (size_t i = 1; i < shape->record.influence_count && pair[1] != 0; i++)
        pair += 2;
    pair[0] = (float)joint;
    pair[1] = (float)weight;
}

float *deformation_offsets(scene_deformation *shape, size_t vertex, size_t morph)
{
    return record_of(shape, vertex) + TSR_TSM_BIND_ARRAYS +
           2 * (size_t)shape->record.influence_count + morph * TSR_TSM_MORPH_ARRAYS;
}

/* It also makes the weights add up to 1. */
static matrix blend_joints(const scene_deformation *shape, const matrix *joints, size_t vertex)
{
    float(*pairs)[2] = (float(*)[2])(record_of(shape, vertex) + TSR_TSM_BIND_ARRAYS);
    double total = 0;
    for (size_t i = 0; i < shape->record.influence_count; i++)
        total += pairs[i][1];
    if (total == 0) {
        pairs[0][0] = (float)(shape->joints->len - 1);
        total = pairs[0][1] = 1;
    }
    matrix sum = {{0}};
    for (size_t i = 0; i < shape->record.influence_count && pairs[i][1] != 0; i++) {
        for (int k = 0; k < 16; k++)
            sum.m[k] += pairs[i][1] / total * joints[(size_t)pairs[i][0]].m[k];
        pairs[i][1] = (float)(pairs[i][1] / total);
    }
    return sum;
}

static void put_at_rest(scene_mesh *mesh, const matrix *joints, size_t vertex)
{
    scene_deformation *shape = mesh->deformation;
    matrix pose =
        shape->record.influence_count ? blend_joints(shape, joints, vertex) : matrix_identity();
    matrix turn = pose;
    turn.m[12] = turn.m[13] = turn.m[14] = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(bound); i++) {
        float *value = value_of(mesh, i, vertex);
        if (!value)
            continue;
        for (size_t k = 0;
             bound[i].attribute != SCENE_TANGENTS && k < 3 * (size_t)shape->record.morph_count;
             k++) {
            if (shape->weights[k / 3] != 0)
                value[k % 3] += (float)shape->weights[k / 3] *
                                deformation_offsets(shape, vertex, k / 3)[3 * i + k % 3];
        }
        double moved[3];
        if (bound[i].attribute == TSR_TSM_NORMALS)
            matrix_normal(&pose, value, moved);
        else
            matrix_point(bound[i].attribute == SCENE_TANGENTS ? &turn : &pose, value, moved);
        for (int axis = 0; axis < 3; axis++)
            value[axis] = (float)moved[axis];
    }
}

static bool is_mirrored(const scene_mesh *mesh, const matrix *joints)
{
    size_t count = 0;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        matrix pose = blend_joints(mesh->deformation, joints, vertex);
        count += matrix_mirrors(&pose);
    }
    return 2 * count > mesh->vertex_count;
}

/* The renderer rights an instance that is mirrored, but it cannot know that of a skin. */
static void turn_inside_out(scene_mesh *mesh)
{
    scene_deformation *shape = mesh->deformation;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t *corners = mesh->indices + 3 * i, second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    float *normals = mesh->attributes[TSR_TSM_NORMALS];
    for (size_t i = 0; normals && i < 3 * (size_t)mesh->vertex_count; i++) {
        record_of(shape, i / 3)[TSR_TSM_BIND_NORMALS + i % 3] = normals[i] = -normals[i];
        for (size_t morph = 0; morph < shape->record.morph_count; morph++)
            deformation_offsets(shape, i / 3, morph)[3 + i % 3] *= -1;
    }
    float(*tangents)[4] = mesh->attributes[SCENE_TANGENTS];
    for (size_t i = 0; tangents && i < mesh->vertex_count; i++)
        tangents[i][3] *= -1;
}

/* Vertices with equal records get one number, so that they can still be welded. */
static void number_sources(scene_mesh *mesh)
{
    const scene_deformation *shape = mesh->deformation;
    size_t size = tsr_tsm_deformer_arrays(&shape->record) * sizeof(float);
    uint32_t *sources = mesh->attributes[SCENE_SOURCES] = g_new(uint32_t, mesh->vertex_count);
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        g_autoptr(GBytes) record = g_bytes_new_static(record_of(shape, vertex), size);
        const uint32_t *first = g_hash_table_lookup(firsts, record);
        sources[vertex] = first ? *first : vertex;
        if (!first)
            g_hash_table_insert(firsts, g_steal_pointer(&record), &sources[vertex]);
    }
}

void deformation_finish(const scene *model, scene_mesh *mesh)
{
    scene_deformation *shape = mesh->deformation;
    size_t joint_count = shape->record.influence_count ? shape->joints->len : 0;
    g_autofree matrix *joints = g_new(matrix, joint_count + 1);
    bool moves = shape->weights_move;
    for (size_t i = 0; i < joint_count; i++) {
        joints[i] = rig_at_rest(&model->rig, g_array_index(shape->joints, anchor, i));
        moves |= g_array_index(shape->joints, anchor, i).node != TSR_TSM_NONE;
    }
    if (joint_count && is_mirrored(mesh, joints))
        turn_inside_out(mesh);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        put_at_rest(mesh, joints, vertex);

    if (moves && mesh->triangle_count) {
        shape->record.is_flat = !mesh->attributes[TSR_TSM_NORMALS] && !mesh->material->unlit;
        mesh->flat |= shape->record.is_flat;
        number_sources(mesh);
    } else {
        g_free(shape->vertices);
        g_clear_pointer(&mesh->deformation, g_free);
    }
}
