/* A glTF primitive as a list of triangles, morphed and skinned into its rest pose. */
#include "gltf.h"

size_t gltf_triangle_count(gltf_mode mode, size_t corners)
{
    return mode == GLTF_TRIANGLES ? corners / 3 : MAX(corners, 2) - 2;
}

static size_t corner_position(gltf_mode mode, size_t triangle, size_t corner)
{
    if (mode == GLTF_TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    if (mode == GLTF_TRIANGLE_STRIP) /* Every other triangle is turned over. */
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    return 3 * triangle + corner;
}

static uint32_t *read_indices(const gltf_primitive *primitive, size_t triangle_count)
{
    size_t vertex_count = primitive->attributes[TSR_TSM_POSITIONS].values.count;
    uint32_t *indices = g_new0(uint32_t, 3 * triangle_count);
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        size_t position = corner_position(primitive->mode, i / 3, i % 3);
        double index = (double)position;
        gltf_read(&primitive->indices, position, &index, 1);
        if (!(index >= 0 && index < (double)MIN(vertex_count, UINT32_MAX)))
            worker_fail("a face uses vertex %.0f, but its mesh has only %zu", index, vertex_count);
        indices[i] = (uint32_t)index;
    }
    return indices;
}

static matrix blend_joints(const gltf_primitive *primitive, size_t vertex)
{
    matrix sum = {{0}};
    for (size_t set = 0; set < primitive->influence_count; set++) {
        double joints[4] = {0}, weights[4] = {0};
        gltf_read(&primitive->influences[set].joints, vertex, joints, 4);
        gltf_read(&primitive->influences[set].weights, vertex, weights, 4);
        for (int i = 0; i < 4; i++) {
            if (weights[i] == 0)
                continue;
            if (!(joints[i] >= 0 && joints[i] < (double)primitive->joint_count))
                worker_fail("a vertex uses a joint that its skin does not have");
            for (int k = 0; k < 16; k++)
                sum.m[k] += weights[i] * primitive->joints[(size_t)joints[i]].m[k];
        }
    }
    double total = sum.m[15];
    for (int k = 0; k < 16; k++)
        sum.m[k] /= total;
    return total > 0 ? sum : matrix_identity();
}

static void skin(const gltf_primitive *primitive, size_t vertex, float *position, float *normal)
{
    matrix pose = blend_joints(primitive, vertex);
    double moved[3];
    matrix_point(&pose, position, moved);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = (float)moved[axis];
    if (normal)
        matrix_normal(&pose, normal, moved);
    for (int axis = 0; normal && axis < 3; axis++)
        normal[axis] = (float)moved[axis];
}

static void read_attribute(const gltf_primitive *primitive, tsr_tsm_attribute attribute,
                           size_t vertex, void *out)
{
    double value[4] = {0, 0, 0, 1};
    gltf_read(&primitive->attributes[attribute], vertex, value, 4);
    for (size_t i = 0; attribute <= TSR_TSM_NORMALS && i < primitive->morph_count; i++) {
        double offset[3] = {0};
        gltf_read(&primitive->morphs[i].offsets[attribute], vertex, offset, 3);
        for (int axis = 0; axis < 3; axis++)
            value[axis] += primitive->morphs[i].weight * offset[axis];
    }

    if (attribute == TSR_TSM_COLORS) {
        *(uint32_t *)out =
            scene_pack_color((float[]){scene_encode_srgb(value[0]), scene_encode_srgb(value[1]),
                                       scene_encode_srgb(value[2]), value[3]});
        return;
    }
    for (size_t i = 0; i < tsr_tsm_components(attribute); i++)
        ((float *)out)[i] = (float)value[i];
}

void gltf_fill_mesh(scene_mesh *mesh, const gltf_primitive *primitive)
{
    size_t corners = 3 * (size_t)mesh->triangle_count;
    mesh->indices = read_indices(primitive, mesh->triangle_count);
    mesh->flat = true;

    /* Many small primitives may share one large set of vertices. Each then reads only its own. */
    bool by_corner = corners < primitive->attributes[TSR_TSM_POSITIONS].values.count;
    mesh->vertex_count =
        by_corner ? corners : primitive->attributes[TSR_TSM_POSITIONS].values.count;

    for (int attribute = 0; attribute < TSR_TSM_ATTRIBUTES; attribute++) {
        if (!primitive->attributes[attribute].values.components)
            continue;
        size_t size = 4 * tsr_tsm_components(attribute);
        char *out = mesh->attributes[attribute] = g_malloc_n(mesh->vertex_count, size);
        for (size_t i = 0; i < mesh->vertex_count; i++)
            read_attribute(primitive, attribute, by_corner ? mesh->indices[i] : i, out + i * size);
    }

    float *positions = mesh->attributes[TSR_TSM_POSITIONS];
    float *normals = mesh->attributes[TSR_TSM_NORMALS];
    for (size_t i = 0; primitive->influence_count && i < mesh->vertex_count; i++)
        skin(primitive, by_corner ? mesh->indices[i] : i, positions + 3 * i,
             normals ? normals + 3 * i : NULL);
    for (size_t i = 0; by_corner && i < corners; i++)
        mesh->indices[i] = (uint32_t)i;
}
