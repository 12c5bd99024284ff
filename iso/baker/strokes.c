/*
 * Each piece has bounds of its own, to be culled by. A piece of points is compact, and in such an
 * order that its first few are spread over all of it. So a viewer can draw as many as it needs.
 */
#include "strokes.h"

#include "box.h"

#define PIECE_BITS 14
#define PIECE_CORNERS ((size_t)1 << PIECE_BITS)
#define CELL_BITS 21

typedef struct __attribute__((packed)) placed_point {
    uint64_t cell; /* Its place along Morton's curve. */
    uint32_t index;
} placed_point;

static int by_cell(const void *a, const void *b)
{
    const placed_point *p = a, *q = b;
    return p->cell != q->cell ? (p->cell > q->cell ? 1 : -1)
                              : (p->index > q->index) - (p->index < q->index);
}

static box measure(const scene_mesh *mesh, const uint32_t *indices, size_t count)
{
    const float(*positions)[3] = mesh->attributes[TSR_TSM_POSITIONS];
    box bounds = box_empty();
    for (size_t i = 0; i < 3 * count; i++)
        box_add(&bounds, (int)(i % 3), positions[indices[i / 3]][i % 3]);
    return bounds;
}

static size_t reversed(size_t number)
{
    size_t result = 0;
    for (int bit = 0; bit < PIECE_BITS; bit++)
        result = result << 1 | (number >> bit & 1);
    return result;
}

static void order_points(scene_mesh *mesh)
{
    const float(*positions)[3] = mesh->attributes[TSR_TSM_POSITIONS];
    size_t count = mesh->stroke_count;
    box bounds = measure(mesh, mesh->indices, count);
    int longest = box_longest_axis(&bounds);
    double scale = ((1 << CELL_BITS) - 1) / fmax(bounds.max[longest] - bounds.min[longest], 1e-300);
    g_autofree placed_point *points = g_new(placed_point, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t cell = 0;
        for (int axis = 0; axis < 3; axis++) {
            uint64_t place =
                (uint64_t)((positions[mesh->indices[i]][axis] - bounds.min[axis]) * scale);
            for (int bit = 0; bit < CELL_BITS; bit++)
                cell |= (place >> bit & 1) << (3 * bit + axis);
        }
        points[i] = (placed_point){cell, mesh->indices[i]};
    }
    qsort(points, count, sizeof *points, by_cell);

    uint32_t *out = mesh->indices;
    for (size_t first = 0; first < count; first += PIECE_CORNERS) {
        for (size_t i = 0; i < PIECE_CORNERS; i++) {
            if (first + reversed(i) < count)
                *out++ = points[first + reversed(i)].index;
        }
    }
}

static scene_mesh *store_piece(const scene_mesh *mesh, const uint32_t *indices, size_t count)
{
    scene_mesh *piece = g_memdup2(mesh, sizeof *mesh);
    piece->stroke_count = count / scene_face_size(mesh);
    piece->record = (tsr_tsm_mesh){.vertex_count = count,
                                   .bounds = box_to_floats(measure(mesh, indices, count))};
    for (int attribute = 0; attribute < TSR_TSM_ATTRIBUTES; attribute++)
        piece->record.attributes |= (mesh->attributes[attribute] != NULL) << attribute;

    uint32_t *array = piece->arrays = g_new0(uint32_t, tsr_tsm_array_words(&piece->record));
    for (int attribute = 0; attribute < TSR_TSM_ATTRIBUTES; attribute++) {
        const uint32_t *values = g_steal_pointer(&piece->attributes[attribute]);
        size_t components = values ? scene_components(attribute) : 0;
        for (size_t component = 0; component < components; component++) {
            for (size_t i = 0; i < count; i++)
                array[i] = values[indices[i] * components + component];
            array += count + TSR_TSM_PADDING;
        }
    }
    return piece;
}

/* As glTF says, they are lit only if they have normals. Scanners write zeros for none. */
static void choose_lighting(scene *model, scene_mesh *mesh)
{
    const tsr_vec3 *normals = mesh->attributes[TSR_TSM_NORMALS];
    bool lit = false;
    for (size_t i = 0; normals && !lit && i < mesh->vertex_count; i++)
        lit = tsr_vec3_dot(normals[i], normals[i]) > 0;
    if (lit || mesh->material->unlit)
        return;
    g_clear_pointer(&mesh->attributes[TSR_TSM_NORMALS], g_free);
    scene_material *unlit = scene_add_material(model);
    *unlit = *mesh->material;
    unlit->unlit = true;
    mesh->material = unlit;
}

void strokes_cut(scene *model, scene_mesh *mesh, GPtrArray *pieces)
{
    choose_lighting(model, mesh);
    if (!mesh->is_lines)
        order_points(mesh);
    size_t corners = scene_corner_count(mesh);
    for (size_t first = 0; first < corners; first += PIECE_CORNERS)
        g_ptr_array_add(
            pieces, store_piece(mesh, mesh->indices + first, MIN(corners - first, PIECE_CORNERS)));
    for (int attribute = 0; attribute < TSR_TSM_ATTRIBUTES; attribute++)
        g_clear_pointer(&mesh->attributes[attribute], g_free);
}
