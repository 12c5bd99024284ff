/* A glTF primitive as a list of triangles, lines or points. */
#include "gltf.h"
#include "iso/baker/deformation.h"

size_t gltf_face_count(gltf_mode mode, size_t corners)
{
    const size_t counts[] = {
        corners,     corners / 2,         corners > 1 ? corners : 0, MAX(corners, 1) - 1,
        corners / 3, MAX(corners, 2) - 2, MAX(corners, 2) - 2};
    return counts[mode];
}

/* Where in the primitive's own list a mesh's index number `i` is. */
static size_t corner_position(gltf_mode mode, size_t i, size_t count)
{
    size_t triangle = i / 3, corner = i % 3;
    switch (mode) {
    case GLTF_LINE_LOOP:
        return i + 1 == count ? 0 : (i + 1) / 2;
    case GLTF_LINE_STRIP:
        return (i + 1) / 2;
    case GLTF_TRIANGLE_STRIP: /* Every other triangle is turned over. */
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case GLTF_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + 1 + corner;
    default:
        return i;
    }
}

static uint32_t *read_indices(const gltf_primitive *primitive, size_t count)
{
    size_t vertex_count = primitive->attributes[TSR_TSM_POSITIONS].values.count;
    uint32_t *indices = g_new0(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        size_t position = corner_position(primitive->mode, i, count);
        double index = (double)position;
        gltf_read(&primitive->indices, position, &index, 1);
        if (!(index >= 0 && index < (double)MIN(vertex_count, UINT32_MAX)))
            worker_fail("a face uses vertex %.0f, but its mesh has only %zu", index, vertex_count);
        indices[i] = (uint32_t)index;
    }
    return indices;
}

static void read_attribute(const gltf_primitive *primitive, int attribute, size_t vertex, void *out)
{
    double value[4] = {0, 0, 0, 1};
    gltf_read(&primitive->attributes[attribute], vertex, value, 4);
    if (attribute == TSR_TSM_COLORS) {
        *(uint32_t *)out =
            scene_pack_color((float[]){scene_encode_srgb(value[0]), scene_encode_srgb(value[1]),
                                       scene_encode_srgb(value[2]), value[3]});
        return;
    }
    for (size_t i = 0; i < scene_components(attribute); i++)
        ((float *)out)[i] = (float)value[i];
}

/* `vertex` is the mesh's number for the primitive's `element`. */
static void read_deformed(const gltf_primitive *primitive, size_t element, scene_deformation *shape,
                          size_t vertex)
{
    for (size_t set = 0; set < primitive->influence_count; set++) {
        double joints[4] = {0}, weights[4] = {0};
        gltf_read(&primitive->influences[set].joints, element, joints, 4);
        gltf_read(&primitive->influences[set].weights, element, weights, 4);
        for (int i = 0; i < 4; i++)
            deformation_add_influence(shape, vertex, joints[i], weights[i]);
    }
    for (size_t morph = 0; morph < primitive->morph_count; morph++) {
        double offsets[TSR_TSM_MORPH_ARRAYS] = {0};
        gltf_read(&primitive->morphs[morph].offsets[0], element, offsets, 3);
        gltf_read(&primitive->morphs[morph].offsets[1], element, offsets + 3, 3);
        for (int i = 0; i < TSR_TSM_MORPH_ARRAYS; i++)
            deformation_offsets(shape, vertex, morph)[i] = (float)offsets[i];
    }
}

static void read_deformation(scene_mesh *mesh, const gltf_primitive *primitive, bool by_corner)
{
    scene_deformation *shape =
        deformation_start(mesh, 4 * primitive->influence_count, primitive->morph_count);
    double *weights = g_new0(double, primitive->morph_count + 1);
    for (size_t i = 0; i < primitive->morph_count; i++)
        weights[i] = primitive->morphs[i].weight;
    shape->joints = primitive->joints;
    shape->weights = weights;
    shape->weights_move = primitive->morph_count && primitive->first_moving_weight != TSR_TSM_NONE;
    shape->record.first_weight = primitive->first_moving_weight;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        read_deformed(primitive, by_corner ? mesh->indices[i] : i, shape, i);
}

void gltf_fill_mesh(const scene *model, scene_mesh *mesh, const gltf_primitive *primitive)
{
    size_t corners = scene_corner_count(mesh);
    mesh->indices = read_indices(primitive, corners);
    mesh->flat = true;

    /* Many small primitives may share one large set of vertices. Each then reads only its own. */
    bool by_corner = corners < primitive->attributes[TSR_TSM_POSITIONS].values.count;
    mesh->vertex_count =
        by_corner ? corners : primitive->attributes[TSR_TSM_POSITIONS].values.count;

    for (int attribute = 0; attribute < SCENE_SOURCES; attribute++) {
        if (!primitive->attributes[attribute].values.components)
            continue;
        size_t size = 4 * scene_components(attribute);
        char *out = mesh->attributes[attribute] = g_malloc_n(mesh->vertex_count, size);
        for (size_t i = 0; i < mesh->vertex_count; i++)
            read_attribute(primitive, attribute, by_corner ? mesh->indices[i] : i, out + i * size);
    }
    if (primitive->influence_count || primitive->morph_count)
        read_deformation(mesh, primitive, by_corner);
    for (size_t i = 0; by_corner && i < corners; i++)
        mesh->indices[i] = (uint32_t)i;
    if (mesh->deformation)
        deformation_finish(model, mesh);
}
