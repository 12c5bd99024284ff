/* Cleans a mesh: only the attributes that its material reads, sound numbers, no vertex twice. */
#include "mesh.h"

#include <meshoptimizer.h>

#include "box.h"
#include "meshlets.h"
#include "normals.h"
#include "strokes.h"

static void drop(scene_mesh *mesh, int attribute)
{
    g_clear_pointer(&mesh->attributes[attribute], g_free);
}

static void drop_unplaced_faces(scene_mesh *mesh)
{
    const float(*positions)[3] = mesh->attributes[TSR_TSM_POSITIONS];
    size_t size = scene_face_size(mesh);
    uint32_t *count = mesh->triangle_count ? &mesh->triangle_count : &mesh->stroke_count, kept = 0;
    for (size_t i = 0; i < *count; i++) {
        const uint32_t *corners = mesh->indices + size * i;
        bool finite = true;
        for (size_t corner = 0; corner < size; corner++) {
            if (corners[corner] >= mesh->vertex_count)
                worker_fail("a face uses vertex %u, but its mesh has only %u", corners[corner],
                            mesh->vertex_count);
            const float *p = positions[corners[corner]];
            finite &= isfinite(p[0]) && isfinite(p[1]) && isfinite(p[2]);
        }
        if (finite)
            memmove(mesh->indices + size * kept++, corners, size * sizeof *corners);
    }
    if (kept < *count)
        worker_warn("left out %s whose positions are not finite numbers", size == 3   ? "triangles"
                                                                          : size == 2 ? "lines"
                                                                                      : "points");
    *count = kept;
}

/* Moves a far mesh to the origin and its instances the other way, where doubles hold the offset. */
static void recentre(scene_mesh *mesh)
{
    float(*positions)[3] = mesh->attributes[TSR_TSM_POSITIONS];
    box bounds = box_empty();
    for (size_t i = 0; i < scene_corner_count(mesh); i++) {
        for (int axis = 0; axis < 3; axis++)
            box_add(&bounds, axis, positions[mesh->indices[i]][axis]);
    }
    double origin[3];
    if (mesh->deformation || !box_origin(&bounds, origin))
        return;

    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] = (float)(positions[i][axis] - origin[axis]);
    }
    for (guint i = 0; i < mesh->instances->len; i++) {
        anchor *instance = &g_array_index(mesh->instances, anchor, i);
        *instance = anchor_within(*instance, matrix_translation(origin));
    }
}

static void finish_uvs(scene_mesh *mesh, int set)
{
    tsr_tsm_attribute attribute = set ? TSR_TSM_UVS2 : TSR_TSM_UVS;
    const scene_map *maps = mesh->material->maps;
    bool needed = false;
    for (int kind = 0; kind < MAP_KINDS; kind++)
        needed |= maps[kind].image && maps[kind].uv_set == set;
    if (!needed) {
        drop(mesh, attribute);
        return;
    }

    if (!mesh->attributes[attribute]) {
        worker_warn("a textured mesh has no texture coordinates, so it shows one texel");
        mesh->attributes[attribute] = g_malloc0_n(mesh->vertex_count, sizeof(float[2]));
    }
    float(*uvs)[2] = mesh->attributes[attribute];
    const float *t = maps[MAP_BASE].transform;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float u = isfinite(uvs[i][0]) ? uvs[i][0] : 0, v = isfinite(uvs[i][1]) ? uvs[i][1] : 0;
        uvs[i][0] = set ? u : t[0] * u + t[1] * v + t[2];
        uvs[i][1] = set ? v : t[3] * u + t[4] * v + t[5];
    }
}

/* One colour on every vertex is white, or becomes part of a copy of the material. */
static void finish_colors(scene *model, scene_mesh *mesh)
{
    uint32_t *colors = mesh->attributes[TSR_TSM_COLORS];
    if (!colors)
        return;
    bool constant = true;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (mesh->material->alpha_mode == TSR_ALPHA_OPAQUE)
            colors[i] |= 0xff000000;
        constant &= colors[i] == colors[0];
    }
    if (!constant)
        return;

    if (colors[0] != 0xffffffff) {
        scene_material *tinted = scene_add_material(model);
        *tinted = *mesh->material;
        uint32_t rgba = colors[0] << 8 | colors[0] >> 24;
        for (int i = 0; i < 4; i++)
            tinted->color[i] *= (rgba >> (24 - 8 * i) & 0xff) / 255.0f;
        mesh->material = tinted;
    }
    drop(mesh, TSR_TSM_COLORS);
}

static void weld(scene_mesh *mesh)
{
    struct meshopt_Stream streams[SCENE_ATTRIBUTES];
    size_t stream_count = 0;
    for (int attribute = 0; attribute < SCENE_ATTRIBUTES; attribute++) {
        size_t size = 4 * scene_components(attribute);
        if (mesh->attributes[attribute])
            streams[stream_count++] =
                (struct meshopt_Stream){mesh->attributes[attribute], size, size};
    }

    size_t corners = 3 * (size_t)mesh->triangle_count;
    g_autofree uint32_t *remap = g_new(uint32_t, mesh->vertex_count);
    size_t unique = meshopt_generateVertexRemapMulti(remap, mesh->indices, corners,
                                                     mesh->vertex_count, streams, stream_count);
    meshopt_remapIndexBuffer(mesh->indices, mesh->indices, corners, remap);
    for (int attribute = 0; attribute < SCENE_ATTRIBUTES; attribute++) {
        g_autofree void *loose = mesh->attributes[attribute];
        if (!loose)
            continue;
        size_t size = 4 * scene_components(attribute);
        mesh->attributes[attribute] = g_malloc_n(unique, size);
        meshopt_remapVertexBuffer(mesh->attributes[attribute], loose, mesh->vertex_count, size,
                                  remap);
    }
    mesh->vertex_count = (uint32_t)unique;
}

/* glTF ignores tangents that come without normals. Broken ones would be worse than none. */
static void finish_tangents(scene_mesh *mesh)
{
    const float(*tangents)[4] = mesh->attributes[SCENE_TANGENTS];
    bool usable = tangents && mesh->triangle_count && mesh->attributes[TSR_TSM_NORMALS] &&
                  mesh->material->maps[MAP_NORMAL].image;
    size_t broken = 0;
    for (size_t i = 0; usable && i < mesh->vertex_count; i++) {
        const float *t = tangents[i];
        broken += !isnormal(t[0] * t[0] + t[1] * t[1] + t[2] * t[2]) || !isnormal(t[3]);
    }
    if (!usable || 2 * broken > mesh->vertex_count)
        drop(mesh, SCENE_TANGENTS);
}

static void finish_triangles(scene_mesh *mesh)
{
    if (!mesh->material->unlit)
        mesh_make_normals(mesh);
    if (!(mesh->deformation && mesh->deformation->record.is_flat))
        weld(mesh);
    mesh_make_meshlets(mesh);
}

void meshes_finish(scene *model)
{
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < model->meshes->len; i++) {
        scene_mesh *mesh = model->meshes->pdata[i];
        drop_unplaced_faces(mesh);
        if (!scene_corner_count(mesh) || !(mesh->replaces ? mesh->replaces : mesh)->instances->len)
            continue;

        recentre(mesh);
        finish_uvs(mesh, 0);
        finish_uvs(mesh, 1);
        finish_colors(model, mesh);
        if (mesh->material->unlit)
            drop(mesh, TSR_TSM_NORMALS);
        finish_tangents(mesh);
        if (mesh->stroke_count) {
            strokes_cut(model, mesh, kept);
        } else {
            finish_triangles(mesh);
            g_ptr_array_add(kept, mesh);
        }
    }
    if (!kept->len)
        worker_fail("none of its faces has finite numbers for its positions");
    model->meshes = kept;
}
