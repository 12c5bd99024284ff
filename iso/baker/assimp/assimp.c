/* Runs assimp on a prepared file, and copies its meshes and nodes into the scene. */
#include <assimp/cimport.h>
#include <assimp/config.h>

#include "assimp.h"
#include "converter.h"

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

static void place_nodes(converter *convert, const struct aiNode *node, anchor place)
{
    rig *skeleton = &convert->file->model->rig;
    g_hash_table_insert(convert->places, (void *)node, g_memdup2(&place, sizeof place));
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        matrix local = convert_matrix(&child->mTransformation);
        anchor own = anchor_within(place, local);
        if (g_hash_table_contains(convert->tracks, child->mName.data) &&
            !g_str_has_prefix(child->mName.data, COLLADA_HELPERS)) {
            double values[TSR_TSM_NODE_VALUES];
            matrix_decompose(&local, values);
            own = rig_add_node(skeleton, place, values);
            tracks_drive_node(convert, child->mName.data, own.node);
        }
        place_nodes(convert, child, own);
    }
}

static void place_meshes(converter *convert, const struct aiNode *node)
{
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (convert_deformed(convert, node, i))
            continue;
        scene_mesh **mesh = &convert->meshes[node->mMeshes[i]];
        if (!*mesh)
            *mesh = convert_mesh(convert, convert->imported->mMeshes[node->mMeshes[i]]);
        if (*mesh)
            scene_add_instance(convert->file->model, *mesh, place_of_meshes(convert, node));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!g_str_equal(node->mChildren[i]->mName.data, COLLADA_HELPERS))
            place_meshes(convert, node->mChildren[i]);
    }
}

/* An FBX camera looks along its node's +X. assimp gives one degree for an angle that it lacks. */
static void place_camera(const converter *convert, const struct aiCamera *from)
{
    const bool fbx = convert->file->format == FORMAT_FBX;
    const struct aiNode *node = nodes_find(convert->file, from->mName.data, NULL);
    if (!node || !(from->mHorizontalFOV > G_PI / 170 && from->mHorizontalFOV < G_PI))
        return;
    const matrix along_x = {{[2] = 1, [5] = 1, [8] = -1, [15] = 1}};
    const float aspect = isnormal(from->mAspect) ? fabsf(from->mAspect) : 1;
    rig_camera added = {
        .name = g_utf8_make_valid(fbx ? fbx_own_name(from->mName.data) : from->mName.data, -1),
        .place = anchor_within(place_of(convert, node), fbx ? along_x : matrix_identity()),
        .fov = 2 * atanf(tanf(from->mHorizontalFOV / 2) / aspect),
    };
    g_array_append_val(convert->file->model->rig.cameras, added);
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
        file->bytes->str, (unsigned)file->bytes->len, 0, formats[file->format].suffix, settings);
    if (!imported) {
        GString *cause = g_string_new(aiGetErrorString());
        g_string_replace(cause, "$$$___magic___$$$", "*", 0); /* Its name for a file in memory. */
        worker_fail("it cannot be read as %s: %s", formats[file->format].name, cause->str);
    }
    return imported;
}

static void convert_scene(source *file, const struct aiScene *imported)
{
    scene *model = file->model;
    converter convert = {
        .file = file,
        .imported = imported,
        .from_origin = matrix_translation(file->origin),
        .meshes = g_new0(scene_mesh *, imported->mNumMeshes),
        .materials = g_new0(scene_material *, imported->mNumMaterials),
        .double_sided = g_hash_table_new(NULL, NULL),
        .only_black = has_only_black(imported),
        .places = g_hash_table_new(NULL, NULL),
        .tracks = g_hash_table_new(g_str_hash, g_str_equal),
    };
    const bool is_whole_scene = file->format == FORMAT_FBX || file->format == FORMAT_COLLADA;
    model->states_no_sides = !is_whole_scene;
    model->upright = find_upright(file->format, imported);
    tracks_read(&convert);
    place_nodes(&convert, imported->mRootNode, anchor_fixed(matrix_identity()));
    place_meshes(&convert, imported->mRootNode);
    rig_drop_empty_animations(&model->rig);
    for (unsigned i = 0; is_whole_scene && i < imported->mNumCameras; i++)
        place_camera(&convert, imported->mCameras[i]);
    ply_apply_faces(file);
    ply_add_edges(&convert);
    if (file->format == FORMAT_3DS && imported->mNumAnimations)
        worker_warn("left out 3DS's keyframes");
    g_free(convert.meshes);
    g_free(convert.materials);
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
        .shape_weights = g_hash_table_new(g_str_hash, g_str_equal),
        .morphs = g_hash_table_new(g_str_hash, g_str_equal),
        .nodes = g_hash_table_new(g_str_hash, g_str_equal),
        .clips = g_array_new(false, false, sizeof(clip)),
        .edges = g_array_new(false, false, sizeof(ply_edge)),
        .faces = g_array_new(false, false, sizeof(ply_face)),
        .corner_vertices = g_array_new(false, false, sizeof(uint32_t)),
        .corner_uvs = g_array_new(false, false, sizeof(float)),
        .textures = g_ptr_array_new(),
    };
    formats[format].prepare(&file);
    source_recentre(&file);
    const struct aiScene *imported = run_assimp(&file);
    g_string_free(file.bytes, true);
    nodes_add_tree(&file, imported->mRootNode, 0);
    if (format == FORMAT_FBX)
        fbx_repair(&file, imported);
    convert_scene(&file, imported);

    /* The tree may now hold nodes of ours, which assimp must not free. */
    ((struct aiScene *)imported)->mRootNode = NULL;
    aiReleaseImport(imported);
}
