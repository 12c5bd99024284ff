/* A PLY file's edges, as lines. */
#include "converter.h"

/* Some programs list the sides of the faces too, which are not meant to be seen. */
static void drop_sides(GArray *edges, const struct aiMesh *from)
{
    g_autofree bool *on_face = g_new0(bool, from->mNumVertices);
    for (size_t i = 0; i < from->mNumFaces; i++) {
        for (size_t k = 0; k < from->mFaces[i].mNumIndices; k++)
            on_face[from->mFaces[i].mIndices[k]] = true;
    }
    guint kept = 0;
    for (guint i = 0; i < edges->len; i++) {
        ply_edge edge = g_array_index(edges, ply_edge, i);
        if (MAX(edge.ends[0], edge.ends[1]) >= from->mNumVertices)
            worker_fail("an edge's vertex index is out of range");
        if (!on_face[edge.ends[0]] || !on_face[edge.ends[1]])
            g_array_index(edges, ply_edge, kept++) = edge;
    }
    g_array_set_size(edges, kept);
}

void ply_add_edges(converter *convert)
{
    const source *file = convert->file;
    if (file->edges->len)
        drop_sides(file->edges, convert->imported->mMeshes[0]);
    if (!file->edges->len)
        return;

    const ply_edge *edges = (const ply_edge *)file->edges->data;
    scene_mesh *mesh = scene_add_strokes(file->model, file->edges->len, true);
    size_t corners = scene_corner_count(mesh);
    mesh->indices = g_new(uint32_t, corners);
    for (size_t i = 0; i < corners; i++)
        mesh->indices[i] = edges[i / 2].ends[i % 2];
    convert_vertices(convert, convert->imported->mMeshes[0], mesh);
    scene_add_instance(file->model, mesh, anchor_fixed(convert->from_origin));
    if (!file->has_edge_colors)
        return;

    scene_unshare_mesh(mesh);
    g_free(mesh->attributes[TSR_TSM_COLORS]);
    uint32_t *colors = mesh->attributes[TSR_TSM_COLORS] = g_new(uint32_t, corners);
    for (size_t i = 0; i < corners; i++)
        colors[i] = edges[i / 2].color;
    mesh->material = scene_add_material(file->model);
}
