/*
 * Repairs an FBX file's animations and skins. assimp gives a node with pivots, or a turn before or
 * after its own, a chain of ancestors: one for each such part of its transform.
 */
#include <assimp/cimport.h>

#include "source.h"

#define LINK_MARK "_$AssimpFbx$_"

/* From the top of a chain down. */
static const char *const parts[] = {
    "Translation",       "RotationOffset",   "RotationPivot",        "PreRotation",
    "Rotation",          "PostRotation",     "RotationPivotInverse", "ScalingOffset",
    "ScalingPivot",      "Scaling",          "ScalingPivotInverse",  "GeometricTranslation",
    "GeometricRotation", "GeometricScaling",
};

/* Its place in `parts`, or -1 if it is not a link in the chain of `owner`. */
static int rank_of(const char *link, const char *owner)
{
    if (!g_str_has_prefix(link, owner) || !g_str_has_prefix(link + strlen(owner), LINK_MARK))
        return -1;
    int rank = G_N_ELEMENTS(parts) - 1;
    while (rank >= 0 && !g_str_equal(link + strlen(owner) + strlen(LINK_MARK), parts[rank]))
        rank--;
    return rank;
}

/* The link above `node`, if that is in the chain of `owner`. */
static struct aiNode *link_above(const struct aiNode *node, const struct aiNode *owner)
{
    return node->mParent && rank_of(node->mParent->mName.data, owner->mName.data) >= 0
               ? node->mParent
               : NULL;
}

/* Keys that name the node itself hold its whole chain, and its PostRotation the wrong way round. */
static void undo_post_rotation(struct aiNodeAnim *channel, const struct aiNode *node)
{
    for (const struct aiNode *link = node; (link = link_above(link, node));) {
        if (!g_str_has_suffix(link->mName.data, LINK_MARK "PostRotation"))
            continue;
        struct aiVector3D scale, offset;
        struct aiQuaternion turn;
        aiDecomposeMatrix(&link->mTransformation, &scale, &turn, &offset);
        for (unsigned i = 0; i < 2 * channel->mNumRotationKeys; i++)
            aiQuaternionMultiply(&channel->mRotationKeys[i / 2].mValue, &turn);
    }
}

/* Or such keys would be applied on top of the chain. */
static void fold_chain(struct aiNode *node)
{
    for (struct aiNode *link = node; (link = link_above(link, node));) {
        aiMultiplyMatrix4(&link->mTransformation, &node->mTransformation);
        node->mTransformation = link->mTransformation;
        aiIdentityMatrix4(&link->mTransformation);
    }
}

/* assimp keeps a link that does nothing at rest only if the last animation moves it. */
static struct aiNode *restore_link(const source *file, const struct aiString *name)
{
    const char *mark = g_strrstr(name->data, LINK_MARK);
    g_autofree char *owner = g_strndup(name->data, mark ? mark - name->data : 0);
    struct aiNode *below = mark ? nodes_find(file, owner, NULL) : NULL;
    if (!below || !below->mParent)
        return NULL;
    while (rank_of(below->mParent->mName.data, owner) > rank_of(name->data, owner))
        below = below->mParent;

    struct aiNode *link = g_new(struct aiNode, 1), *above = below->mParent;
    *link = (struct aiNode){*name, .mParent = above, .mNumChildren = 1,
                            .mChildren = g_memdup2((void *)&below, sizeof(void *))};
    aiIdentityMatrix4(&link->mTransformation);
    for (unsigned i = 0; i < above->mNumChildren; i++)
        above->mChildren[i] = above->mChildren[i] == below ? link : above->mChildren[i];
    below->mParent = link;
    nodes_add(file, link);
    return link;
}

/* In a link's keys, an axis with no curve gets `neutral` in place of its value at rest. */
static void restore_axes(struct aiVectorKey *keys, unsigned count, float neutral,
                         const float at_rest[3])
{
    for (int axis = 0; axis < 3; axis++) {
        bool has_curve = false;
        for (unsigned i = 0; i < count; i++)
            has_curve |= ((float *)&keys[i].mValue)[axis] != neutral;
        for (unsigned i = 0; !has_curve && i < count; i++)
            ((float *)&keys[i].mValue)[axis] = at_rest[axis];
    }
}

static void repair_channel(const source *file, struct aiNodeAnim *channel, GHashTable *to_fold)
{
    struct aiNode *node = nodes_find(file, channel->mNodeName.data, NULL);
    node = node ? node : restore_link(file, &channel->mNodeName);
    if (!node)
        return;
    const struct aiMatrix4x4 *rest = &node->mTransformation;
    if (g_str_has_suffix(node->mName.data, LINK_MARK "Translation"))
        restore_axes(channel->mPositionKeys, channel->mNumPositionKeys, 0,
                     (float[]){rest->a4, rest->b4, rest->c4});
    if (g_str_has_suffix(node->mName.data, LINK_MARK "Scaling"))
        restore_axes(channel->mScalingKeys, channel->mNumScalingKeys, 1,
                     (float[]){rest->a1, rest->b2, rest->c3});
    undo_post_rotation(channel, node);
    g_hash_table_add(to_fold, node);
}

/* With no span stated and no node moved, assimp has the animation run from 1e10 to -1e10. */
static clip clip_of(const struct aiAnimation *animation, unsigned number)
{
    double seconds = animation->mDuration / animation->mTicksPerSecond;
    return (clip){animation->mName.data, number, MIN(seconds / 2, 0), MAX(seconds, 0)};
}

/* The part of a node's transform that moves only its own geometry. */
static struct aiMatrix4x4 geometric_transform(const struct aiNode *node)
{
    struct aiMatrix4x4 whole;
    aiIdentityMatrix4(&whole);
    for (const struct aiNode *link = node;
         (link = link_above(link, node)) && strstr(link->mName.data, LINK_MARK "Geometric");) {
        struct aiMatrix4x4 part = link->mTransformation;
        aiMultiplyMatrix4(&part, &whole);
        whole = part;
    }
    return whole;
}

/* A skin takes its mesh's geometric transform and not its bones'. assimp has it the other way. */
static void repair_bone(const source *file, struct aiBone *bone, const struct aiNode *mesh_node)
{
    const struct aiNode *node = nodes_find(file, bone->mName.data, NULL);
    if (!node)
        return;
    struct aiMatrix4x4 offset = geometric_transform(node), own = geometric_transform(mesh_node);
    aiMatrix4Inverse(&offset);
    aiMultiplyMatrix4(&offset, &bone->mOffsetMatrix);
    aiMultiplyMatrix4(&offset, &own);
    bone->mOffsetMatrix = offset;
}

static void repair_skins(const source *file, const struct aiScene *imported,
                         const struct aiNode *node, GHashTable *repaired)
{
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        struct aiMesh *mesh = imported->mMeshes[node->mMeshes[i]];
        for (unsigned k = 0; k < mesh->mNumBones; k++) {
            if (g_hash_table_add(repaired, mesh->mBones[k]))
                repair_bone(file, mesh->mBones[k], node);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        repair_skins(file, imported, node->mChildren[i], repaired);
}

void fbx_repair_motion(const source *file, const struct aiScene *imported)
{
    g_autoptr(GHashTable) bones = g_hash_table_new(NULL, NULL);
    repair_skins(file, imported, imported->mRootNode, bones);

    g_autoptr(GHashTable) to_fold = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < imported->mNumAnimations; i++) {
        const struct aiAnimation *animation = imported->mAnimations[i];
        for (unsigned k = 0; k < animation->mNumChannels; k++)
            repair_channel(file, animation->mChannels[k], to_fold);
        clip whole = clip_of(animation, i);
        g_array_append_val(file->clips, whole);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, to_fold);
    for (void *node; g_hash_table_iter_next(&each, &node, NULL);)
        fold_chain(node);
}
