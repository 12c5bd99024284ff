/* Copies one of assimp's meshes, with its material. */
#include "converter.h"
#include "iso/baker/material.h"
#include "iso/baker/polygon.h"

#define MOST_CORNERS 32767

static scene_material *find_material(converter *convert, const struct aiMesh *from)
{
    scene_material **material = &convert->materials[from->mMaterialIndex];
    if (!*material) {
        *material = assimp_material(convert->file, convert->imported, from->mMaterialIndex);
        if (*material)
            material_assign_uvs(*material);
    }
    if (*material)
        return *material;

    bool colored = from->mColors[0] || convert->file->has_face_colors;
    if (!convert->plain[colored]) {
        scene *model = convert->file->model;
        convert->plain[colored] =
            colored ? scene_add_material(model) : assimp_plain_material(model);
    }
    return convert->plain[colored];
}

static scene_material *with_sides(converter *convert, const struct aiMesh *from,
                                  scene_material *material)
{
    if (!g_hash_table_contains(convert->file->double_sided_meshes, from->mName.data))
        return material;
    scene_material *copy = g_hash_table_lookup(convert->double_sided, material);
    if (!copy) {
        copy = scene_add_material(convert->file->model);
        *copy = *material;
        copy->double_sided = true;
        g_hash_table_insert(convert->double_sided, material, copy);
    }
    return copy;
}

static float brightest_color(const struct aiMesh *from)
{
    float brightest = 0;
    const struct aiColor4D *colors = from->mColors[0];
    for (size_t i = 0; colors && i < from->mNumVertices; i++)
        brightest = fmaxf(fmaxf(brightest, fabsf(colors[i].r)), fmaxf(colors[i].g, colors[i].b));
    return brightest;
}

bool has_only_black(const struct aiScene *imported)
{
    bool black = true;
    for (unsigned i = 0; black && i < imported->mNumMeshes; i++)
        black = brightest_color(imported->mMeshes[i]) == 0;
    return black;
}

static uint32_t *convert_colors(const converter *convert, const struct aiMesh *from)
{
    const scene_material *material = convert->materials[from->mMaterialIndex];
    float brightest = brightest_color(from);
    if (brightest == 0 && material &&
        (material->maps[MAP_BASE].image ||
         (convert->only_black && convert->file->format == FORMAT_FBX))) {
        worker_warn("left out a layer of vertex colours that is all black");
        return NULL;
    }

    /* Some programs write an OBJ vertex's colour from 0 to 255. */
    float scale = brightest >= 16 ? 1 / 255.0f : 1, plain = material ? 1 : 0.8f;
    const struct aiColor4D *colors = from->mColors[0];
    uint32_t *packed = g_new(uint32_t, from->mNumVertices);
    for (size_t i = 0; i < from->mNumVertices; i++) {
        bool has_none = convert->file->format == FORMAT_OBJ && colors[i].r == -1;
        packed[i] = scene_pack_color(
            has_none ? (float[]){plain, plain, plain, 1}
                     : (float[]){colors[i].r * scale, colors[i].g * scale, colors[i].b * scale, 1});
    }
    return packed;
}

static float *convert_uvs(const struct aiMesh *from, int set)
{
    if (set < 0)
        return NULL;
    const struct aiVector3D *coordinates =
        from->mTextureCoords[set] ? from->mTextureCoords[set] : from->mTextureCoords[0];
    float *uvs = coordinates ? g_new(float, 2 * (size_t)from->mNumVertices) : NULL;
    for (size_t i = 0; uvs && i < from->mNumVertices; i++) {
        uvs[2 * i] = coordinates[i].x;
        uvs[2 * i + 1] = 1 - coordinates[i].y;
    }
    return uvs;
}

/* The vertices stay as assimp numbers them, so its bones and morph targets still apply. */
static uint32_t *triangulate(const struct aiMesh *from, size_t triangles)
{
    uint32_t *indices = g_new(uint32_t, 3 * triangles), *out = indices;
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(polygon_corner));
    for (const struct aiFace *face = from->mFaces; face < from->mFaces + from->mNumFaces; face++) {
        for (int i = 0; face->mNumIndices == 3 && i < 3; i++)
            *out++ = face->mIndices[i];
        if (face->mNumIndices <= 3)
            continue;
        polygon_corner *ring = (polygon_corner *)g_array_set_size(corners, face->mNumIndices)->data;
        for (size_t i = 0; i < face->mNumIndices; i++) {
            const struct aiVector3D *at = &from->mVertices[face->mIndices[i]];
            ring[i] = (polygon_corner){{at->x, at->y, at->z}, face->mIndices[i]};
        }
        out = polygon_triangulate(ring, &face->mNumIndices, 1, out);
    }
    return indices;
}

void convert_vertices(converter *convert, const struct aiMesh *from, scene_mesh *mesh)
{
    size_t vector_bytes = from->mNumVertices * sizeof(struct aiVector3D);
    mesh->material = with_sides(convert, from, find_material(convert, from));
    mesh->vertex_count = from->mNumVertices;
    /* STL's normals are often stale. 3DS has none, and assimp smooths faces of no group. */
    mesh->doubt_normals =
        convert->file->format == FORMAT_STL || convert->file->format == FORMAT_3DS;
    mesh->attributes[TSR_TSM_POSITIONS] = g_memdup2(from->mVertices, vector_bytes);
    mesh->attributes[TSR_TSM_NORMALS] = g_memdup2(from->mNormals, vector_bytes);
    mesh->attributes[TSR_TSM_COLORS] = from->mColors[0] ? convert_colors(convert, from) : NULL;
    mesh->attributes[TSR_TSM_UVS] = convert_uvs(from, mesh->material->uv_sets[0]);
    mesh->attributes[TSR_TSM_UVS2] = convert_uvs(from, mesh->material->uv_sets[1]);
}

/* assimp's own validation would refuse a point cloud, and a whole file for one late key. */
static void check_face(const struct aiMesh *from, const struct aiFace *face)
{
    if (face->mNumIndices > MOST_CORNERS)
        worker_fail("a face has more than the limit of %u corners", MOST_CORNERS);
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= from->mNumVertices)
            worker_fail("a face's vertex index is out of range: it uses vertex %u, but its mesh "
                        "has only %u",
                        face->mIndices[i], from->mNumVertices);
    }
}

static scene_mesh *add_strokes(scene *model, const struct aiMesh *from, size_t count, size_t size)
{
    scene_mesh *mesh = scene_add_strokes(model, count, size == 2);
    uint32_t *out = mesh->indices = g_new(uint32_t, count * size);
    for (size_t i = 0; i < from->mNumFaces; i++) {
        for (size_t k = 0; from->mFaces[i].mNumIndices == size && k < size; k++)
            *out++ = from->mFaces[i].mIndices[k];
    }
    for (uint32_t i = 0; !from->mNumFaces && i < count; i++)
        *out++ = i;
    return mesh;
}

/* Among faces, one with fewer than three corners is debris, and so is a loose vertex. */
scene_mesh *convert_mesh(converter *convert, const struct aiMesh *from)
{
    scene *model = convert->file->model;
    size_t triangles = 0, lines = 0;
    size_t points = from->mNumFaces || convert->file->edges->len ? 0 : from->mNumVertices;
    for (size_t i = 0; i < from->mNumFaces; i++) {
        check_face(from, &from->mFaces[i]);
        triangles += MAX(from->mFaces[i].mNumIndices, 2) - 2;
        lines += from->mFaces[i].mNumIndices == 2;
        points += from->mFaces[i].mNumIndices == 1;
    }
    if (!triangles && !lines && !points)
        return NULL;

    scene_mesh *mesh = triangles ? scene_add_mesh(model, triangles)
                       : lines   ? add_strokes(model, from, lines, 2)
                                 : add_strokes(model, from, points, 1);
    if (triangles)
        mesh->indices = triangulate(from, triangles);
    convert_vertices(convert, from, mesh);
    return mesh;
}
