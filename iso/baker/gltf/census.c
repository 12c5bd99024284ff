#include "census.h"

#include "iso/baker/scene.h"

static json_t *named_by(const json_t *root, const char *list, const json_t *index)
{
    return json_is_integer(index)
               ? json_array_get(json_object_get(root, list), json_integer_value(index))
               : NULL;
}

static size_t instances_of(const json_t *root, const json_t *node)
{
    const json_t *mesh = named_by(root, "meshes", json_object_get(node, "mesh"));
    return json_array_size(json_object_get(mesh, "primitives"));
}

void gltf_check_instances(const json_t *root)
{
    const json_t *nodes = json_object_get(root, "nodes"), *scenes = json_object_get(root, "scenes");
    const json_t *shown =
        json_array_get(scenes, json_integer_value(json_object_get(root, "scene")));
    uint64_t count = 0;
    for (size_t i = 0; !shown && i < json_array_size(nodes); i++)
        scene_check_instances(count += instances_of(root, json_array_get(nodes, i)));

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) lists = g_ptr_array_new();
    g_ptr_array_add(lists, json_object_get(shown, "nodes"));
    for (guint i = 0; i < lists->len; i++) {
        for (size_t k = 0; k < json_array_size(lists->pdata[i]); k++) {
            json_t *node = named_by(root, "nodes", json_array_get(lists->pdata[i], k));
            if (!node || !g_hash_table_add(seen, node))
                continue;
            scene_check_instances(count += instances_of(root, node));
            g_ptr_array_add(lists, json_object_get(node, "children"));
        }
    }
}
