#include "reader.hpp"

gltf_accessor find_accessor(const reader &in, int index)
{
    gltf_accessor out = {};
    if (index < 0)
        return out;
    const tinygltf::Accessor &from = entry(in.gltf.accessors, index, "accessor");
    out.normalized = from.normalized;
    out.values.count = from.count;
    out.values.components = tinygltf::GetNumComponentsInType(from.type);
    out.values.component = static_cast<gltf_component>(from.componentType);
    out.sparse_values = out.values;
    if (from.bufferView + 1L != static_cast<long>(in.gltf.bufferViews.size())) {
        out.values.view = gltf_view(in.document, from.bufferView);
        out.values.offset = from.byteOffset;
        out.values.stride = in.gltf.bufferViews[from.bufferView].byteStride;
    }
    if (from.sparse.isSparse) {
        out.sparse_indices.view = gltf_view(in.document, from.sparse.indices.bufferView);
        out.sparse_indices.offset = from.sparse.indices.byteOffset;
        out.sparse_indices.components = 1;
        out.sparse_indices.component =
            static_cast<gltf_component>(from.sparse.indices.componentType);
        out.sparse_values.view = gltf_view(in.document, from.sparse.values.bufferView);
        out.sparse_values.offset = from.sparse.values.byteOffset;
        out.sparse_values.count = out.sparse_indices.count = from.sparse.count;
    }
    gltf_check_accessor(&out);
    return out;
}

static void read_values(const tinygltf::Node &node, double values[TSR_TSM_NODE_VALUES])
{
    const double none[TSR_TSM_NODE_VALUES] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    std::copy_n(none, TSR_TSM_NODE_VALUES, values);
    if (node.translation.size() == 3)
        std::copy_n(node.translation.begin(), 3, values + TSR_TSM_TRANSLATION);
    if (node.rotation.size() == 4)
        std::copy_n(node.rotation.begin(), 4, values + TSR_TSM_ROTATION);
    if (node.scale.size() == 3)
        std::copy_n(node.scale.begin(), 3, values + TSR_TSM_SCALE);
}

matrix local_transform(const tinygltf::Node &node)
{
    matrix result;
    if (node.matrix.size() == 16) {
        std::copy_n(node.matrix.begin(), 16, result.m);
        return result;
    }
    double values[TSR_TSM_NODE_VALUES];
    read_values(node, values);
    return matrix_compose(values + TSR_TSM_TRANSLATION, values + TSR_TSM_ROTATION,
                          values + TSR_TSM_SCALE);
}

anchor anchor_of(reader &in, int index, size_t depth)
{
    const tinygltf::Node &node = entry(in.gltf.nodes, index, "node");
    if (in.anchors.count(index))
        return in.anchors[index];
    scene_check_depth(depth);
    anchor parent = in.parents[index] < 0 ? anchor_fixed(matrix_identity())
                                          : anchor_of(in, in.parents[index], depth + 1);
    matrix local = local_transform(node);
    if (!in.moved_nodes.count(index))
        return in.anchors[index] = anchor_within(parent, local);

    double values[TSR_TSM_NODE_VALUES];
    read_values(node, values);
    if (node.matrix.size() == 16) /* glTF forbids that of a node that moves. */
        matrix_decompose(&local, values);
    return in.anchors[index] = rig_add_node(&in.model->rig, parent, values);
}

double number_in(const json_t *object, const char *key, double otherwise)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

int index_in(const json_t *object, const char *key)
{
    return static_cast<int>(CLAMP(number_in(object, key, -1), -1, INT_MAX));
}

std::string text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
