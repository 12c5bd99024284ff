/*
 * Cuts a mesh into meshlets. A large mesh is first split in space into regions, which keeps the
 * work linear and in the cache, and lets every CPU share it.
 */
#include "meshlets.h"

#include <meshoptimizer.h>

#include "box.h"

#define REGION_TRIANGLES 16384
#define MAX_UNEVEN_SPLITS 48

/* A meshlet is halved, at most twice over, if that leaves less than this share of its box area. */
#define LEAP_GAIN 0.3
#define MAX_LEAP_DEPTH 2

/* A meshlet, whose vertices are still the mesh's numbers for them. */
typedef struct patch {
    uint32_t vertices[TSR_MESHLET_VERTICES], triangles[TSR_MESHLET_TRIANGLES];
    uint32_t vertex_count, triangle_count;
} patch;

typedef struct region {
    const scene_mesh *mesh;
    uint32_t *indices;
    size_t triangle_count;
    patch *patches;
    size_t patch_count;
} region;

static double centre(const region *part, size_t triangle, int axis)
{
    const float(*positions)[3] = part->mesh->attributes[TSR_TSM_POSITIONS];
    const uint32_t *corners = part->indices + 3 * triangle;
    return (double)positions[corners[0]][axis] + positions[corners[1]][axis] +
           positions[corners[2]][axis];
}

/* Moves the triangles in the lower half of the longest axis to the front, and counts them. */
static size_t partition(const region *part)
{
    box bounds = box_empty();
    for (size_t i = 0; i < part->triangle_count; i++) {
        for (int axis = 0; axis < 3; axis++)
            box_add(&bounds, axis, centre(part, i, axis));
    }
    int axis = box_longest_axis(&bounds);
    double middle = (bounds.min[axis] + bounds.max[axis]) / 2;

    size_t lower = 0;
    for (size_t i = 0; i < part->triangle_count; i++) {
        if (centre(part, i, axis) >= middle)
            continue;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t index = part->indices[3 * i + corner];
            part->indices[3 * i + corner] = part->indices[3 * lower + corner];
            part->indices[3 * lower + corner] = index;
        }
        lower++;
    }
    return lower;
}

static bool keeps_order(const scene_mesh *mesh)
{
    return mesh->material->alpha_mode == TSR_ALPHA_BLEND;
}

static void split(GArray *regions, region whole, int depth)
{
    if (whole.triangle_count <= REGION_TRIANGLES) {
        g_array_append_val(regions, whole);
        return;
    }
    size_t lower = keeps_order(whole.mesh) || depth > MAX_UNEVEN_SPLITS ? 0 : partition(&whole);
    if (lower == 0 || lower == whole.triangle_count)
        lower = whole.triangle_count / 2;

    region first = whole, second = whole;
    first.triangle_count = lower;
    second.triangle_count -= lower;
    second.indices += 3 * lower;
    split(regions, first, depth + 1);
    split(regions, second, depth + 1);
}

/* Half the surface of a box: in proportion to how much of the screen it covers, on average. */
static double box_area(const box *bounds)
{
    double x = bounds->max[0] - bounds->min[0], y = bounds->max[1] - bounds->min[1];
    return x * y + (x + y) * (bounds->max[2] - bounds->min[2]);
}

static double add_triangle(box *bounds, const region *part, const uint32_t *corners)
{
    const float(*positions)[3] = part->mesh->attributes[TSR_TSM_POSITIONS];
    for (int i = 0; i < 9; i++)
        box_add(bounds, i % 3, positions[corners[i / 3]][i % 3]);
    return box_area(bounds);
}

/* Where a run of triangles falls into two with much smaller boxes, or 0 if it does nowhere. */
static size_t find_leap(const region *part, const uint32_t *indices, size_t count)
{
    double after[TSR_MESHLET_TRIANGLES] = {0};
    box bounds = box_empty();
    for (size_t i = count; i-- > 0;)
        after[i] = add_triangle(&bounds, part, indices + 3 * i);

    size_t leap = 0;
    double least = LEAP_GAIN * after[0];
    bounds = box_empty();
    for (size_t i = 1; i < count; i++) {
        double both = add_triangle(&bounds, part, indices + 3 * (i - 1)) + after[i];
        if (both < least) {
            least = both;
            leap = i;
        }
    }
    return leap;
}

/* meshoptimizer fills a meshlet even if it has to leap across the mesh. That is undone here. */
static void add_patch(region *part, const uint32_t *indices, size_t count, int depth)
{
    size_t leap = depth < MAX_LEAP_DEPTH ? find_leap(part, indices, count) : 0;
    if (leap) {
        add_patch(part, indices, leap, depth + 1);
        add_patch(part, indices + 3 * leap, count - leap, depth + 1);
        return;
    }

    patch *out = &part->patches[part->patch_count++];
    *out = (patch){.triangle_count = count};
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t local = 0;
        while (local < out->vertex_count && out->vertices[local] != indices[i])
            local++;
        out->vertices[local] = indices[i];
        out->vertex_count = MAX(out->vertex_count, local + 1);
        out->triangles[i / 3] |= local << 8 * (i % 3);
    }
}

static void cut_region(void *regions, size_t index)
{
    region *part = (region *)regions + index;
    size_t count = 3 * part->triangle_count;

    /* meshoptimizer's work grows with the vertex count, so number the region's vertices from 0. */
    g_autofree uint32_t *local = g_new(uint32_t, count);
    size_t vertex_count = meshopt_generateVertexRemap(local, NULL, count, part->indices, count, 4);
    g_autofree uint32_t *global = g_new0(uint32_t, vertex_count);
    g_autofree tsr_vec3 *positions = g_new(tsr_vec3, vertex_count);
    const tsr_vec3 *mesh_positions = part->mesh->attributes[TSR_TSM_POSITIONS];
    for (size_t i = 0; i < count; i++) {
        global[local[i]] = part->indices[i];
        positions[local[i]] = mesh_positions[part->indices[i]];
    }

    size_t most = meshopt_buildMeshletsBound(count, TSR_MESHLET_VERTICES, TSR_MESHLET_TRIANGLES);
    g_autofree struct meshopt_Meshlet *meshlets = g_new(struct meshopt_Meshlet, most);
    g_autofree uint32_t *vertices = g_new(uint32_t, most * TSR_MESHLET_VERTICES);
    g_autofree uint8_t *corners = g_new(uint8_t, most * TSR_MESHLET_TRIANGLES * 3);
    size_t meshlet_count =
        keeps_order(part->mesh)
            ? meshopt_buildMeshletsScan(meshlets, vertices, corners, local, count, vertex_count,
                                        TSR_MESHLET_VERTICES, TSR_MESHLET_TRIANGLES)
            : meshopt_buildMeshlets(meshlets, vertices, corners, local, count, &positions->x,
                                    vertex_count, sizeof *positions, TSR_MESHLET_VERTICES,
                                    TSR_MESHLET_TRIANGLES, 0);

    part->patches = g_new(patch, meshlet_count << MAX_LEAP_DEPTH);
    for (const struct meshopt_Meshlet *from = meshlets; from < meshlets + meshlet_count; from++) {
        uint32_t indices[3 * TSR_MESHLET_TRIANGLES] = {0};
        for (size_t i = 0; i < 3 * from->triangle_count; i++)
            indices[i] = global[vertices[from->vertex_offset + corners[from->triangle_offset + i]]];
        add_patch(part, indices, from->triangle_count, 0);
    }
    part->patches = g_renew(patch, part->patches, part->patch_count);
}

/* Copies a meshlet's vertices and triangles to where `out` says, and fills in the rest of `out`. */
static void store_meshlet(scene_mesh *mesh, tsr_meshlet *out, const patch *meshlet,
                          box *mesh_bounds)
{
    const uint32_t *vertices = meshlet->vertices;
    uint32_t *array = mesh->arrays + out->first_vertex;
    for (int attribute = 0; attribute < SCENE_ATTRIBUTES; attribute++) {
        const uint32_t *values = mesh->attributes[attribute];
        size_t components = values ? scene_components(attribute) : 0;
        for (size_t component = 0; component < components; component++) {
            for (size_t i = 0; i < meshlet->vertex_count; i++)
                memcpy(&array[i], &values[vertices[i] * components + component], 4);
            array += mesh->record.vertex_count + TSR_TSM_PADDING;
        }
    }

    memcpy(mesh->triangles + out->first_triangle, meshlet->triangles, 4 * meshlet->triangle_count);

    const float(*positions)[3] = mesh->attributes[TSR_TSM_POSITIONS];
    box bounds = box_empty();
    for (size_t i = 0; i < meshlet->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            box_add(&bounds, axis, positions[vertices[i]][axis]);
            box_add(mesh_bounds, axis, positions[vertices[i]][axis]);
        }
    }
    out->bounds = box_to_floats(bounds);
    out->vertex_count = meshlet->vertex_count;
    out->triangle_count = meshlet->triangle_count;
}

static void allocate_stored_form(scene_mesh *mesh, const region *parts, size_t count)
{
    tsr_tsm_mesh *record = &mesh->record;
    record->triangle_count = mesh->triangle_count;
    for (const region *part = parts; part < parts + count; part++) {
        record->meshlet_count += part->patch_count;
        for (size_t i = 0; i < part->patch_count; i++)
            record->vertex_count += part->patches[i].vertex_count;
    }
    for (int attribute = 0; attribute < SCENE_ATTRIBUTES; attribute++)
        record->attributes |= (mesh->attributes[attribute] != NULL) << attribute;

    mesh->arrays = g_new0(uint32_t, scene_words_before(record, SCENE_ATTRIBUTES));
    mesh->triangles = g_new0(uint32_t, record->triangle_count + TSR_TSM_PADDING);
    mesh->meshlets = g_new(tsr_meshlet, record->meshlet_count);
}

void mesh_make_meshlets(scene_mesh *mesh)
{
    g_autoptr(GArray) regions = g_array_new(false, false, sizeof(region));
    split(regions,
          (region){.mesh = mesh, .indices = mesh->indices, .triangle_count = mesh->triangle_count},
          0);
    region *parts = &g_array_index(regions, region, 0);
    worker_for(regions->len, cut_region, parts);
    allocate_stored_form(mesh, parts, regions->len);

    tsr_meshlet *out = mesh->meshlets;
    uint32_t vertex = 0, triangle = 0;
    box bounds = box_empty();
    for (region *part = parts; part < parts + regions->len; part++) {
        for (size_t i = 0; i < part->patch_count; i++, out++) {
            *out = (tsr_meshlet){.first_vertex = vertex, .first_triangle = triangle};
            store_meshlet(mesh, out, &part->patches[i], &bounds);
            vertex += out->vertex_count;
            triangle += out->triangle_count;
        }
        g_free(part->patches);
    }
    mesh->record.bounds = box_to_floats(bounds);

    g_clear_pointer(&mesh->indices, g_free);
    for (int attribute = 0; attribute < SCENE_ATTRIBUTES; attribute++)
        g_clear_pointer(&mesh->attributes[attribute], g_free);
}
