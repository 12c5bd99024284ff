/*
 * A PLY face may have a colour, a texture's number, and UVs for each corner. assimp drops the
 * first two and smears the third.
 */
#include "converter.h"
#include "iso/baker/material.h"

static void apply_corners(const source *file, scene_mesh *mesh)
{
    const ply_face *faces = (const ply_face *)file->faces->data;
    const uint32_t *vertices = (const uint32_t *)file->corner_vertices->data;
    const float(*face_uvs)[2] = (const void *)file->corner_uvs->data;
    size_t vertex_count = mesh->vertex_count;
    g_autofree uint32_t *corner_of = g_new0(uint32_t, vertex_count);
    g_autofree uint32_t *shared =
        g_memdup2(mesh->indices, 3 * sizeof *shared * mesh->triangle_count);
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
    size_t out = 0, corner = 0;
    for (const ply_face *face = faces; face < faces + file->faces->len; face++) {
        for (size_t end = corner + face->corner_count; corner < end; corner++) {
            if (vertices[corner] < vertex_count)
                corner_of[vertices[corner]] = corner;
        }
        for (size_t end = out + 3 * (MAX(face->corner_count, 2) - 2); out < end; out++) {
            if (colors)
                colors[out] = face->color;
            if (uvs) {
                uvs[out][0] = face_uvs[corner_of[shared[out]]][0];
                uvs[out][1] = 1 - face_uvs[corner_of[shared[out]]][1];
            }
        }
    }
}

/* Replaces the mesh with one for each texture, and one for the faces that name none. */
static void split_by_texture(const source *file, const scene_mesh *whole)
{
    scene *model = file->model;
    guint none = file->textures->len;
    g_autofree GArray **corners = g_new(GArray *, none + 1);
    for (guint i = 0; i <= none; i++)
        corners[i] = g_array_new(false, false, sizeof(uint32_t));
    for (guint i = 0, first = 0; i < file->faces->len; i++) {
        const ply_face *face = &g_array_index(file->faces, ply_face, i);
        guint count = 3 * (MAX(face->corner_count, 2) - 2);
        g_array_append_vals(corners[MIN(face->texture, none)], whole->indices + first, count);
        first += count;
    }

    g_ptr_array_set_size(model->meshes, 0);
    model->triangle_count = model->drawn_triangle_count = model->instance_count = 0;
    for (guint i = 0; i <= none; i++) {
        if (!corners[i]->len)
            continue;
        scene_mesh *part = scene_add_mesh(model, corners[i]->len / 3);
        part->vertex_count = whole->vertex_count;
        part->indices = (uint32_t *)g_array_free(corners[i], false);
        for (int k = 0; k < TSR_TSM_ATTRIBUTES; k++)
            part->attributes[k] =
                g_memdup2(whole->attributes[k], 4ULL * tsr_tsm_components(k) * whole->vertex_count);
        scene_unshare_mesh(part); /* Which keeps only its own corners. */
        part->material = ply_material(file, i);
        if (part->material)
            material_assign_uvs(part->material);
        else
            part->material = whole->attributes[TSR_TSM_COLORS] ? scene_add_material(model)
                                                               : assimp_plain_material(model);
        scene_add_instance(model, part, g_array_index(whole->instances, anchor, 0));
    }
}

void ply_apply_faces(const source *file)
{
    size_t triangles = 0;
    bool has_other_textures = false;
    for (guint i = 0; i < file->faces->len; i++) {
        const ply_face *face = &g_array_index(file->faces, ply_face, i);
        triangles += MAX(face->corner_count, 2) - 2;
        has_other_textures |= face->texture && file->textures->len;
    }
    if (!triangles || !file->model->meshes->len)
        return;
    scene_mesh *mesh = file->model->meshes->pdata[0];
    if (triangles != mesh->triangle_count) {
        worker_warn("left out the faces' own colours and texture coordinates");
        return;
    }
    apply_corners(file, mesh);
    if (has_other_textures)
        split_by_texture(file, mesh);
}
