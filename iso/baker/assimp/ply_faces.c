/* PLY faces may have a colour, and UVs for each corner. assimp drops one and smears the other. */
#include "source.h"

void ply_apply_faces(const source *file, scene_mesh *mesh)
{
    const ply_face *faces = (const ply_face *)file->faces->data;
    const uint32_t *vertices = (const uint32_t *)file->corner_vertices->data;
    const float(*face_uvs)[2] = (const void *)file->corner_uvs->data;
    size_t triangles = 0;
    for (guint i = 0; i < file->faces->len; i++)
        triangles += MAX(faces[i].corner_count, 2) - 2;
    if (!triangles)
        return;
    if (triangles != mesh->triangle_count) {
        worker_warn("left out the faces' own colours and texture coordinates");
        return;
    }

    g_autofree uint32_t *shared = g_memdup2(mesh->indices, 3 * triangles * sizeof *shared);
    scene_unshare_mesh(mesh);
    void **attributes = mesh->attributes;
    uint32_t *colors = NULL;
    float(*uvs)[2] = NULL;
    if (file->has_face_colors && !attributes[TSR_TSM_COLORS])
        attributes[TSR_TSM_COLORS] = colors = g_new(uint32_t, mesh->vertex_count);
    if (file->corner_uvs->len == 2 * file->corner_vertices->len) {
        g_free(attributes[TSR_TSM_UVS]);
        attributes[TSR_TSM_UVS] = uvs = g_malloc0_n(mesh->vertex_count, sizeof *uvs);
    }

    /* Each face has become a run of triangles, whose corners are some of its own. */
    size_t out = 0, first = 0;
    for (const ply_face *face = faces; face < faces + file->faces->len; face++) {
        for (size_t end = out + 3 * (MAX(face->corner_count, 2) - 2); out < end; out++) {
            size_t corner = first;
            while (corner + 1 < first + face->corner_count && vertices[corner] != shared[out])
                corner++;
            if (colors)
                colors[out] = face->color;
            if (uvs) {
                uvs[out][0] = face_uvs[corner][0];
                uvs[out][1] = 1 - face_uvs[corner][1];
            }
        }
        first += face->corner_count;
    }
}
