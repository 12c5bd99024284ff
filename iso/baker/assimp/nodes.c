/* Finds assimp's nodes by name, which is how its bones, tracks and cameras refer to them. */
#include "source.h"

void nodes_add(const source *file, struct aiNode *node)
{
    GPtrArray *namesakes = g_hash_table_lookup(file->nodes, node->mName.data);
    if (!namesakes)
        g_hash_table_insert(file->nodes, node->mName.data, namesakes = g_ptr_array_new());
    g_ptr_array_add(namesakes, node);
}

void nodes_add_tree(const source *file, struct aiNode *root, unsigned depth)
{
    scene_check_depth(depth);
    nodes_add(file, root);
    for (unsigned i = 0; i < root->mNumChildren; i++)
        nodes_add_tree(file, root->mChildren[i], depth + 1);
}

struct aiNode *nodes_find(const source *file, const char *name, const struct aiNode *near)
{
    const GPtrArray *namesakes = g_hash_table_lookup(file->nodes, name);
    for (; namesakes && namesakes->len > 1 && near; near = near->mParent) {
        for (guint i = 0; i < namesakes->len; i++) {
            for (const struct aiNode *above = namesakes->pdata[i]; above; above = above->mParent) {
                if (above == near)
                    return namesakes->pdata[i];
            }
        }
    }
    return namesakes ? namesakes->pdata[0] : NULL;
}
