/* Meshes with a skin or morph targets. */
#include "converter.h"
#include "iso/baker/deformation.h"
#include "iso/baker/normals.h"

typedef struct morph {
    const struct aiVector3D *positions, *normals; /* The normals may be NULL. */
    bool is_relative;                             /* They are offsets already. */
    double weight;
    char *track;
} morph;

/* A target that is never used would only take room. */
static void keep_if_used(const converter *convert, GArray *morphs, morph target)
{
    if (target.weight != 0 || g_hash_table_contains(convert->tracks, target.track))
        g_array_append_val(morphs, target);
}

/* assimp lists a channel's in-between shapes as targets too. The last is the full one. */
static void find_fbx_morphs(const converter *convert, const struct aiNode *node,
                            const struct aiMesh *from, GArray *morphs)
{
    g_autofree char *channel = tracks_weight_name(node->mName.data, 0);
    for (unsigned i = 0, number = 0; i < from->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = from->mAnimMeshes[i];
        if (i + 1 < from->mNumAnimMeshes && shape->mWeight != 1 &&
            g_str_equal(shape->mName.data, from->mAnimMeshes[i + 1]->mName.data))
            continue;
        keep_if_used(convert, morphs,
                     (morph){shape->mVertices, shape->mNormals, false,
                             fbx_shape_weight(convert->file, shape->mName.data),
                             tracks_weight_name(channel, number++)});
    }
}

/* A geometry becomes a mesh for each of its materials, and so does each of its targets. */
static void find_collada_morphs(const converter *convert, const struct aiNode *node, unsigned slot,
                                GArray *morphs)
{
    struct aiMesh *const *meshes = convert->imported->mMeshes;
    const struct aiMesh *from = meshes[node->mMeshes[slot]];
    const collada_morph *stated = g_hash_table_lookup(convert->file->morphs, from->mName.data);
    unsigned part = 0;
    for (unsigned i = 0; stated && i < slot; i++)
        part += g_str_equal(meshes[node->mMeshes[i]]->mName.data, from->mName.data);

    for (guint i = 0; stated && i < stated->nodes->len; i++) {
        const struct aiNode *holder = nodes_find(convert->file, stated->nodes->pdata[i], node);
        const struct aiMesh *shape =
            holder && part < holder->mNumMeshes ? meshes[holder->mMeshes[part]] : NULL;
        if (shape && shape->mNumVertices == from->mNumVertices)
            keep_if_used(convert, morphs,
                         (morph){shape->mVertices, stated->is_relative ? NULL : shape->mNormals,
                                 stated->is_relative, holder->mTransformation.a4,
                                 stated->nodes->pdata[i]});
        else
            worker_warn("left out a morph target whose faces are not its mesh's");
    }
}

static void subtract(float *out, struct aiVector3D to, struct aiVector3D from)
{
    out[0] = to.x - from.x;
    out[1] = to.y - from.y;
    out[2] = to.z - from.z;
}

static void read_morphs(const converter *convert, const struct aiMesh *from, const GArray *morphs,
                        scene_mesh *mesh, const uint32_t *originals)
{
    scene_deformation *shape = mesh->deformation;
    const morph *targets = (const morph *)morphs->data;
    double *weights = g_new0(double, morphs->len + 1);
    for (guint i = 0; i < morphs->len; i++) {
        weights[i] = targets[i].weight;
        shape->weights_move |= g_hash_table_contains(convert->tracks, targets[i].track);
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            float *offsets = deformation_offsets(shape, vertex, i);
            uint32_t own = originals[vertex];
            subtract(offsets, targets[i].positions[own],
                     targets[i].is_relative ? (struct aiVector3D){0} : from->mVertices[own]);
            if (from->mNormals && targets[i].normals)
                subtract(offsets + 3, targets[i].normals[own], from->mNormals[own]);
        }
    }
    shape->weights = weights;
    if (!shape->weights_move)
        return;
    shape->record.first_weight = rig_add_weights(&convert->file->model->rig, weights, morphs->len);
    for (guint i = 0; i < morphs->len; i++)
        tracks_drive_weight(convert, targets[i].track, shape->record.first_weight + i);
}

static size_t most_influences(const struct aiMesh *from)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, from->mNumVertices);
    size_t most = from->mNumBones > 0;
    for (unsigned i = 0; i < from->mNumBones; i++) {
        for (unsigned k = 0; k < from->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight *pull = &from->mBones[i]->mWeights[k];
            if (pull->mVertexId >= from->mNumVertices)
                worker_fail("a bone moves a vertex that its mesh does not have");
            counts[pull->mVertexId] += pull->mWeight > 0;
            most = MAX(most, counts[pull->mVertexId]);
        }
    }
    return most;
}

/* A vertex that no bone moves stays with the mesh's own node. */
static GArray *read_joints(const converter *convert, const struct aiNode *node,
                           const struct aiMesh *from)
{
    GArray *joints = g_array_new(false, false, sizeof(anchor));
    anchor unmoved = place_of_meshes(convert, node);
    for (unsigned i = 0; i < from->mNumBones; i++) {
        const struct aiBone *bone = from->mBones[i];
        const struct aiNode *found = nodes_find(convert->file, bone->mName.data, node);
        matrix from_bind_pose =
            matrix_multiply(convert_matrix(&bone->mOffsetMatrix), convert->from_origin);
        anchor joint = found ? anchor_within(place_of(convert, found), from_bind_pose) : unmoved;
        if (!found)
            worker_warn("left out bones that are not in the scene");
        g_array_append_val(joints, joint);
    }
    return g_array_append_val(joints, unmoved);
}

static void read_influences(const struct aiMesh *from, scene_mesh *mesh, const uint32_t *originals)
{
    /* The copies of each of assimp's vertices, as a list of their numbers plus one. */
    g_autofree uint32_t *first = g_new0(uint32_t, from->mNumVertices);
    g_autofree uint32_t *next = g_new0(uint32_t, mesh->vertex_count);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        next[vertex] = first[originals[vertex]];
        first[originals[vertex]] = vertex + 1;
    }
    for (unsigned i = 0; i < from->mNumBones; i++) {
        for (unsigned k = 0; k < from->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight *pull = &from->mBones[i]->mWeights[k];
            for (uint32_t copy = first[pull->mVertexId]; copy; copy = next[copy - 1])
                deformation_add_influence(mesh->deformation, copy - 1, i, pull->mWeight);
        }
    }
}

/* Normals are made in the bind pose, which may copy vertices. Returns each one's old number. */
static uint32_t *make_normals(scene_mesh *mesh)
{
    uint32_t *originals = mesh->attributes[SCENE_SOURCES] = g_new0(uint32_t, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        originals[i] = i;
    if (mesh->triangle_count)
        mesh_make_normals(mesh);
    return g_steal_pointer(&mesh->attributes[SCENE_SOURCES]);
}

bool convert_deformed(converter *convert, const struct aiNode *node, unsigned slot)
{
    const struct aiMesh *from = convert->imported->mMeshes[node->mMeshes[slot]];
    g_autoptr(GArray) morphs = g_array_new(false, false, sizeof(morph));
    find_fbx_morphs(convert, node, from, morphs);
    find_collada_morphs(convert, node, slot, morphs);
    scene_mesh *mesh = from->mNumBones || morphs->len ? convert_mesh(convert, from) : NULL;
    if (!mesh)
        return false;

    g_autofree uint32_t *originals = make_normals(mesh);
    deformation_start(mesh, most_influences(from), morphs->len)->joints =
        read_joints(convert, node, from);
    read_influences(from, mesh, originals);
    read_morphs(convert, from, morphs, mesh, originals);
    deformation_finish(convert->file->model, mesh);
    scene_add_instance(convert->file->model, mesh,
                       from->mNumBones ? anchor_fixed(matrix_identity())
                                       : place_of_meshes(convert, node));
    return true;
}
