/*
 * Packs a plain mesh into meshlets, which the geometry stage can cull whole and load without
 * gathers. It takes triangles greedily and in index order, because that order settles ties in depth
 * and must be kept.
 */
#include <tessera/mesh.h>

#include "../base/base.h"
#include "facets.h"

#define ATTRIBUTES 7

static const uint32_t component_counts[ATTRIBUTES] = {3, 3, 2, 1, 2, 4, 4};

static tsr_attribute *attribute_of(tsr_mesh *mesh, int which)
{
    tsr_attribute *all[ATTRIBUTES] = {&mesh->positions, &mesh->normals, &mesh->uvs,
                                      &mesh->colors,    &mesh->uvs2,    &mesh->custom,
                                      &mesh->tangents};
    return all[which];
}

static uint32_t triangle_count(const tsr_mesh *plain)
{
    return (plain->indices ? plain->index_count : plain->vertex_count) / 3;
}

typedef struct mesh_patch {
    uint32_t vertices[TSR_MESHLET_VERTICES + 3]; /* With room for the triangle that does not fit. */
    uint32_t triangles[TSR_MESHLET_TRIANGLES];
    uint32_t vertex_count, triangle_count;
} mesh_patch;

static uint32_t find_or_add(mesh_patch *patch, uint32_t vertex)
{
    for (uint32_t i = patch->vertex_count; i-- > 0;) {
        if (patch->vertices[i] == vertex)
            return i;
    }
    patch->vertices[patch->vertex_count] = vertex;
    return patch->vertex_count++;
}

/* Takes triangles from `first` on until the next one would not fit. */
static void grow_patch(mesh_patch *patch, const tsr_mesh *plain, uint32_t first)
{
    uint32_t limit = MIN(triangle_count(plain) - first, TSR_MESHLET_TRIANGLES);
    patch->vertex_count = 0;
    for (patch->triangle_count = 0; patch->triangle_count < limit; patch->triangle_count++) {
        uint32_t vertices_before = patch->vertex_count;
        uint32_t corners = 0;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t position = 3 * (first + patch->triangle_count) + corner;
            uint32_t vertex = plain->indices ? plain->indices[position] : position;
            corners |= find_or_add(patch, MIN(vertex, plain->vertex_count - 1)) << (8 * corner);
        }
        if (patch->vertex_count > TSR_MESHLET_VERTICES) {
            patch->vertex_count = vertices_before;
            return;
        }
        patch->triangles[patch->triangle_count] = corners;
    }
}

/* Counts the meshlets and their vertices, and returns the bytes that they take. */
static size_t measure(const tsr_mesh *plain, tsr_mesh *packed)
{
    if (!plain || !plain->positions.data || plain->meshlets || !plain->vertex_count)
        return 0;
    *packed = *plain;
    packed->indices = NULL;
    packed->index_count = 3 * triangle_count(plain);
    packed->vertex_count = 0;
    packed->meshlet_count = 0;

    mesh_patch patch;
    for (uint32_t first = 0; first < triangle_count(plain); first += patch.triangle_count) {
        grow_patch(&patch, plain, first);
        packed->vertex_count += patch.vertex_count;
        packed->meshlet_count++;
    }
    if (packed->vertex_count > UINT32_MAX / 4) /* The component stride would overflow. */
        return 0;

    size_t words = (size_t)triangle_count(plain) + TSR_MESHLET_PADDING;
    for (int which = 0; which < ATTRIBUTES; which++) {
        if (attribute_of(packed, which)->data)
            words += (size_t)component_counts[which] * packed->vertex_count;
    }
    return packed->meshlet_count * sizeof(tsr_meshlet) + words * sizeof(uint32_t);
}

size_t tsr_mesh_pack_size(const tsr_mesh *plain)
{
    tsr_mesh packed;
    return measure(plain, &packed);
}

static void copy_attribute(const mesh_patch *patch, const tsr_attribute *source,
                           uint32_t components, uint32_t *arrays, size_t array_length)
{
    size_t stride = source->stride ? source->stride : 4 * components;
    size_t component_stride = source->component_stride ? source->component_stride : 4;
    for (size_t c = 0; c < components; c++) {
        const uint8_t *first = (const uint8_t *)source->data + c * component_stride;
        for (size_t i = 0; i < patch->vertex_count; i++)
            copy_bytes(&arrays[c * array_length + i], first + patch->vertices[i] * stride, 4);
    }
}

/* A NaN fails every comparison, so it never gets in. */
static void enclose(tsr_bounds *bounds, tsr_vec3 p)
{
    tsr_vec3 min = bounds->min;
    tsr_vec3 max = bounds->max;
    bounds->min = (tsr_vec3){MIN(p.x, min.x), MIN(p.y, min.y), MIN(p.z, min.z)};
    bounds->max = (tsr_vec3){MAX(p.x, max.x), MAX(p.y, max.y), MAX(p.z, max.z)};
}

static void find_bounds(tsr_mesh *packed, tsr_meshlet *meshlets)
{
    const float huge = __FLT_MAX__;
    const tsr_bounds nothing = {{huge, huge, huge}, {-huge, -huge, -huge}};
    const float *x = packed->positions.data;
    const float *y = x + packed->vertex_count;
    const float *z = y + packed->vertex_count;

    packed->bounds = nothing;
    for (tsr_meshlet *meshlet = meshlets; meshlet < meshlets + packed->meshlet_count; meshlet++) {
        meshlet->bounds = nothing;
        for (uint32_t i = 0; i < meshlet->vertex_count; i++) {
            uint32_t v = meshlet->first_vertex + i;
            enclose(&meshlet->bounds, (tsr_vec3){x[v], y[v], z[v]});
            enclose(&packed->bounds, (tsr_vec3){x[v], y[v], z[v]});
        }
    }
}

tsr_status tsr_mesh_pack(tsr_mesh *packed, void *memory, size_t size, const tsr_mesh *plain)
{
    if (!packed || !memory || !plain)
        return TSR_ERROR_NULL_ARGUMENT;
    tsr_mesh source = *plain; /* `packed` may be the same object. */
    tsr_mesh result;
    size_t needed = measure(&source, &result);
    if (!needed || (uintptr_t)memory % 4)
        return TSR_ERROR_BAD_MESH;
    if (size < needed)
        return TSR_ERROR_MEMORY_TOO_SMALL;
    zero_bytes(memory, needed);

    tsr_meshlet *meshlets = memory;
    uint32_t *triangles = (uint32_t *)(meshlets + result.meshlet_count);
    uint32_t *arrays[ATTRIBUTES] = {0};
    uint32_t *next_array = triangles + triangle_count(&source);
    for (int which = 0; which < ATTRIBUTES; which++) {
        if (!attribute_of(&source, which)->data)
            continue;
        arrays[which] = next_array;
        next_array += (size_t)component_counts[which] * result.vertex_count;
        *attribute_of(&result, which) =
            (tsr_attribute){arrays[which], 4, .component_stride = 4 * result.vertex_count};
    }

    tsr_meshlet next = {0};
    for (uint32_t i = 0; i < result.meshlet_count; i++) {
        mesh_patch patch;
        grow_patch(&patch, &source, next.first_triangle);
        next.vertex_count = (uint16_t)patch.vertex_count;
        next.triangle_count = (uint16_t)patch.triangle_count;
        meshlets[i] = next;
        copy_bytes(triangles + next.first_triangle, patch.triangles,
                   patch.triangle_count * sizeof *triangles);
        for (int which = 0; which < ATTRIBUTES; which++) {
            if (arrays[which])
                copy_attribute(&patch, attribute_of(&source, which), component_counts[which],
                               arrays[which] + next.first_vertex, result.vertex_count);
        }
        next.first_vertex += patch.vertex_count;
        next.first_triangle += patch.triangle_count;
    }

    result.meshlets = meshlets;
    result.meshlet_triangles = triangles;
    find_bounds(&result, meshlets);
    tsr_find_facets(&result);
    *packed = result;
    return TSR_OK;
}
