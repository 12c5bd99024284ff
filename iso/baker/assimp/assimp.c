/* Runs assimp on a prepared file, and copies its meshes and nodes into the scene. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include "assimp.h"
#include "iso/baker/material.h"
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
};

typedef struct converter {
    source *file;
    const struct aiScene *imported;
    matrix from_origin;
    scene_mesh **meshes;        /* By assimp's index, once a node has used them. */
    scene_material **materials; /* The same. */
    scene_material *plain[2];   /* For meshes with no material: without vertex colours, and with. */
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

static uint32_t *convert_colors(const struct aiMesh *from)
{
    /* Some programs write an OBJ vertex's colour from 0 to 255. */
    float scale = 1;
    const struct aiColor4D *colors = from->mColors[0];
    for (size_t i = 0; i < from->mNumVertices; i++) {
        if (fmaxf(colors[i].r, fmaxf(colors[i].g, colors[i].b)) >= 16)
            scale = 1 / 255.0f;
    }
    uint32_t *packed = g_new(uint32_t, from->mNumVertices);
    for (size_t i = 0; i < from->mNumVertices; i++)
        packed[i] = scene_pack_color(
            (float[]){colors[i].r * scale, colors[i].g * scale, colors[i].b * scale, 1});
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

static scene_mesh *convert_mesh(converter *convert, const struct aiMesh *from)
{
    scene *model = convert->file->model;
    size_t triangles = 0;
    for (size_t i = 0; i < from->mNumFaces; i++) {
        triangles += from->mFaces[i].mNumIndices == 3;
        model->has_lines |= from->mFaces[i].mNumIndices == 2;
        model->has_points |= from->mFaces[i].mNumIndices == 1;
    }
    if (!triangles)
        return NULL;

    scene_mesh *mesh = scene_add_mesh(model, triangles);
    uint32_t *out = mesh->indices = g_new(uint32_t, 3 * triangles);
    for (size_t i = 0; i < from->mNumFaces; i++) {
        for (int corner = 0; from->mFaces[i].mNumIndices == 3 && corner < 3; corner++)
            *out++ = from->mFaces[i].mIndices[corner];
    }

    size_t vector_bytes = from->mNumVertices * sizeof(struct aiVector3D);
    mesh->material = find_material(convert, from);
    mesh->vertex_count = from->mNumVertices;
    /* STL's normals are often stale. 3DS has none, and assimp smooths faces that are in no group.
     */
    mesh->doubt_normals =
        convert->file->format == FORMAT_STL || convert->file->format == FORMAT_3DS;
    mesh->attributes[TSR_TSM_POSITIONS] = g_memdup2(from->mVertices, vector_bytes);
    mesh->attributes[TSR_TSM_NORMALS] = g_memdup2(from->mNormals, vector_bytes);
    mesh->attributes[TSR_TSM_COLORS] = from->mColors[0] ? convert_colors(from) : NULL;
    mesh->attributes[TSR_TSM_UVS] = convert_uvs(from, mesh->material->uv_sets[0]);
    mesh->attributes[TSR_TSM_UVS2] = convert_uvs(from, mesh->material->uv_sets[1]);
    ply_apply_faces(convert->file, mesh);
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

static int fbx_setting(const struct aiMetadata *settings, const char *key, int otherwise)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        if (g_str_equal(settings->mKeys[i].data, key) && settings->mValues[i].mType == AI_INT32)
            return *(const int32_t *)settings->mValues[i].mData;
    }
    return otherwise;
}

/* FBX states which of its axes point right, up and to the front, and assimp leaves that to us. */
static matrix fbx_upright(const struct aiMetadata *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    matrix upright = {{[15] = 1}};
    unsigned seen = 0;
    for (int row = 0; row < 3; row++) {
        unsigned axis = (unsigned)fbx_setting(settings, keys[row][0], row) % 3;
        upright.m[4 * axis + row] = fbx_setting(settings, keys[row][1], 1) < 0 ? -1 : 1;
        seen |= 1u << axis;
    }
    if (seen == 7)
        return upright;
    return fbx_setting(settings, "UpAxis", 1) == 2 ? matrix_z_up() : matrix_identity();
}

/* For Collada and 3DS, assimp's root node holds the up axis, and a change of units to undo. */
static matrix find_upright(model_format format, const struct aiScene *imported)
{
    if (format == FORMAT_STL)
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
        file->bytes->str, (unsigned)file->bytes->len,
        aiProcess_Triangulate | aiProcess_ValidateDataStructure, formats[file->format].suffix,
        settings);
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
        .faces = g_array_new(false, false, sizeof(ply_face)),
        .corner_vertices = g_array_new(false, false, sizeof(uint32_t)),
        .corner_uvs = g_array_new(false, false, sizeof(float)),
        .textures = g_ptr_array_new(),
    };
    formats[format].prepare(&file);
    double origin[3] = {0};
    source_recentre(&file, origin);
    const struct aiScene *imported = run_assimp(&file);
    g_string_free(file.bytes, true);

    converter convert = {
        .file = &file,
        .imported = imported,
        .from_origin = matrix_translation(origin),
        .meshes = g_new0(scene_mesh *, imported->mNumMeshes),
        .materials = g_new0(scene_material *, imported->mNumMaterials),
    };
    model->states_no_sides = format != FORMAT_FBX && format != FORMAT_COLLADA;
    model->upright = find_upright(format, imported);
    convert_node(&convert, imported->mRootNode, matrix_identity(), 0);
    if (imported->mNumAnimations)
        worker_warn("left out animation");
    g_free(convert.meshes);
    g_free(convert.materials);
    aiReleaseImport(imported);
}
