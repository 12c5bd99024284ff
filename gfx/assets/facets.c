/*
 * Sprites, leaves, floors and low-polygon models repeat one normal, and often one colour, at a
 * triangle's corners. Knowing that of a whole mesh lets its shader light each triangle once. A
 * smooth mesh is found out at its first triangle, so the search costs it nothing.
 */
#include "facets.h"

static bool is_faceted(const tsr_mesh *mesh, const tsr_attribute *attribute, uint32_t components)
{
    if (!attribute->data)
        return false;
    for (const tsr_meshlet *meshlet = mesh->meshlets;
         meshlet < mesh->meshlets + mesh->meshlet_count; meshlet++) {
        for (size_t c = 0; c < components; c++) {
            const uint32_t *values = (const uint32_t *)attribute->data +
                                     c * attribute->component_stride / 4 + meshlet->first_vertex;
            for (uint32_t i = 0; i < meshlet->triangle_count; i++) {
                const uint32_t corners = mesh->meshlet_triangles[meshlet->first_triangle + i];
                const uint32_t first = values[corners & 0xff];
                if (values[corners >> 8 & 0xff] != first || values[corners >> 16 & 0xff] != first)
                    return false;
            }
        }
    }
    return true;
}

void tsr_find_facets(tsr_mesh *mesh)
{
    mesh->normals.faceted = is_faceted(mesh, &mesh->normals, 3);
    mesh->colors.faceted = is_faceted(mesh, &mesh->colors, 1);
}
