/* Runs assimp on a prepared file, and copies its meshes and nodes into the scene. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include "assimp.h"
#include "iso/baker/material.h"
#include "iso/baker/polygon.h"
#include "source.h"

static const struct {
    const char *name, *suffix;
    void (*prepare)(source *file);
} formats[] = {
    [FORMAT_OBJ] = {"OBJ", "obj", obj_prepare},
    [FORMAT_PLY] = {"PLY", "ply", ply_prepare},
    [FORMAT_STL] = {"STL", "stl", stl_prepare},
    [FORMAT_FBX] = {"FBX", "fbx", fbx_prepare},
    [FORMAT_COLLADA] = {"Collada", "dae", collada_prepare},
    [FORMAT_3DS] = {"3DS", "3ds", three_ds_prepare},
    [FORMAT_3MF] = {"3MF", "3mf", three_mf_prepare},
};

typedef struct converter {
    source *file;
    const struct aiScene *imported;
    matrix from_origin;
    scene_mesh **meshes;        /* By assimp's index, once a node has used them. */
    scene_material **materials; /* The same. */
    scene_material *plain[2];   /* For meshes with no material: without vertex colours, and with. */
    GHashTable *double_sided;   /* Such a copy of a material, by the original. */
    bool only_black;            /* No vertex in the file has another colour. */
} converter;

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

static scene_mesh *convert_mesh(converter *convert, const struct aiMesh *from)
{
    scene *model = convert->file->model;
    size_t triangles = 0;
    for (size_t i = 0; i < from->mNumFaces; i++) {
        triangles += MAX(from->mFaces[i].mNumIndices, 2) - 2;
        model->has_lines |= from->mFaces[i].mNumIndices == 2;
        model->has_points |= from->mFaces[i].mNumIndices == 1;
    }
    if (!triangles)
        return NULL;

    scene_mesh *mesh = scene_add_mesh(model, triangles);
    mesh->indices = triangulate(from, triangles);

    size_t vector_bytes = from->mNumVertices * sizeof(struct aiVector3D);
    mesh->material = with_sides(convert, from, find_material(convert, from));
    mesh->vertex_count = from->mNumVertices;
    /* STL's normals are often stale. 3DS has none, and assimp smooths faces that are in no group.
     */
    mesh->doubt_normals =
        convert->file->format == FORMAT_STL || convert->file->format == FORMAT_3DS;
    mesh->attributes[TSR_TSM_POSITIONS] = g_memdup2(from->mVertices, vector_bytes);
    mesh->attributes[TSR_TSM_NORMALS] = g_memdup2(from->mNormals, vector_bytes);
    mesh->attributes[TSR_TSM_COLORS] = from->mColors[0] ? convert_colors(convert, from) : NULL;
    mesh->attributes[TSR_TSM_UVS] = convert_uvs(from, mesh->material->uv_sets[0]);
    mesh->attributes[TSR_TSM_UVS2] = convert_uvs(from, mesh->material->uv_sets[1]);
    return mesh;
}

static matrix convert_matrix(const struct aiMatrix4x4 *from)
{
    return (matrix){{from->a1, from->b1, from->c1, 0, from->a2, from->b2, from->c2, 0, from->a3,
                     from->b3, from->c3, 0, from->a4, from->b4, from->c4, 1}};
}

static void convert_node(converter *convert, const struct aiNode *node, matrix world,
                         unsigned depth)
{
    scene_check_depth(depth);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        scene_mesh **mesh = &convert->meshes[node->mMeshes[i]];
        if (!*mesh)
            *mesh = convert_mesh(convert, convert->imported->mMeshes[node->mMeshes[i]]);
        if (*mesh)
            scene_add_instance(convert->file->model, *mesh,
                               anchor_fixed(matrix_multiply(world, convert->from_origin)));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        convert_node(convert, child,
                     matrix_multiply(world, convert_matrix(&child->mTransformation)), depth + 1);
    }
}

/* FBX states which of its axes point right, up and to the front, and assimp leaves that to us. */
static matrix fbx_upright(const struct aiMetadata *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    matrix upright = {{[15] = 1}};
    unsigned seen = 0;
    for (int row = 0; row < 3; row++) {
        unsigned axis = (unsigned)(int)fbx_property(settings, keys[row][0], row) % 3;
        upright.m[4 * axis + row] = fbx_property(settings, keys[row][1], 1) < 0 ? -1 : 1;
        seen |= 1u << axis;
    }
    if (seen == 7)
        return upright;
    return fbx_property(settings, "UpAxis", 1) == 2 ? matrix_z_up() : matrix_identity();
}

/* For Collada and 3DS, assimp's root node holds the up axis, and a change of units to undo. */
static matrix find_upright(model_format format, const struct aiScene *imported)
{
    if (format == FORMAT_STL || format == FORMAT_3MF)
        return matrix_z_up();
    if (format == FORMAT_FBX)
        return fbx_upright(imported->mMetaData);
    matrix root = convert_matrix(&imported->mRootNode->mTransformation);
    double scale = hypot(root.m[0], hypot(root.m[1], root.m[2]));
    for (int i = 0; i < 15; i++)
        root.m[i] /= scale;
    return scale > 0 && isfinite(scale) ? root : matrix_identity();
}

static const struct aiScene *run_assimp(const source *file)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *imported = aiImportFileFromMemoryWithProperties(
        file->bytes->str, (unsigned)file->bytes->len, aiProcess_ValidateDataStructure,
        formats[file->format].suffix, settings);
    if (!imported) {
        GString *cause = g_string_new(aiGetErrorString());
        g_string_replace(cause, "$$$___magic___$$$", "*",
                         0); /* assimp's name for a file in memory. */
        worker_fail("it cannot be read as %s: %s", formats[file->format].name, cause->str);
    }
    return imported;
}

void import_assimp(scene *model, const char *path, GString *bytes, model_format format)
{
    source file = {
        .model = model,
        .path = path,
        .format = format,
        .bytes = bytes,
        .coordinates = source_new_coordinates(),
        .bounds = box_empty(),
        .lod_groups = g_hash_table_new(g_str_hash, g_str_equal),
        .double_sided_meshes = g_hash_table_new(g_str_hash, g_str_equal),
        .faces = g_array_new(false, false, sizeof(ply_face)),
        .corner_vertices = g_array_new(false, false, sizeof(uint32_t)),
        .corner_uvs = g_array_new(false, false, sizeof(float)),
        .textures = g_ptr_array_new(),
    };
    formats[format].prepare(&file);
    source_recentre(&file);
    const struct aiScene *imported = run_assimp(&file);
    g_string_free(file.bytes, true);
    if (format == FORMAT_FBX)
        fbx_repair(&file, imported);

    converter convert = {
        .file = &file,
        .imported = imported,
        .from_origin = matrix_translation(file.origin),
        .meshes = g_new0(scene_mesh *, imported->mNumMeshes),
        .materials = g_new0(scene_material *, imported->mNumMaterials),
        .double_sided = g_hash_table_new(NULL, NULL),
        .only_black = true,
    };
    model->states_no_sides = format != FORMAT_FBX && format != FORMAT_COLLADA;
    for (unsigned i = 0; convert.only_black && i < imported->mNumMeshes; i++)
        convert.only_black = brightest_color(imported->mMeshes[i]) == 0;
    model->upright = find_upright(format, imported);
    convert_node(&convert, imported->mRootNode, matrix_identity(), 0);
    ply_apply_faces(&file);
    if (imported->mNumAnimations)
        worker_warn("left out animation");
    g_free(convert.meshes);
    g_free(convert.materials);
    aiReleaseImport(imported);
}
