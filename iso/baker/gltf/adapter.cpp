/* Walks the scene that tinygltf has parsed, and describes its primitives to the C side. */
#include <tuple>

#include "draco.hpp"
#include "materials.hpp"

namespace
{

using tinygltf::Value;

/* What a node shows: a mesh, a skin and morph weights. Nodes that agree on them are instances. */
using shape = std::tuple<int, int, std::vector<double>>;

struct pending_mesh {
    scene_mesh *mesh;
    const tinygltf::Primitive *primitive;
};

struct reader {
    scene *model;
    gltf_document *document;
    tinygltf::Model gltf;
    std::map<shape, std::vector<pending_mesh>> shapes;
    std::map<int, scene_material *> materials;
    std::vector<int> parents;
    size_t visits;
};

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

int index_of(const std::map<std::string, int> &attributes, const std::string &name)
{
    auto found = attributes.find(name);
    return found == attributes.end() ? -1 : found->second;
}

matrix local_transform(const tinygltf::Node &node)
{
    matrix result;
    if (node.matrix.size() == 16) {
        std::copy_n(node.matrix.begin(), 16, result.m);
        return result;
    }
    const double zero[4] = {0}, one[3] = {1, 1, 1};
    return matrix_compose(node.translation.size() == 3 ? node.translation.data() : zero,
                          node.rotation.size() == 4 ? node.rotation.data() : zero,
                          node.scale.size() == 3 ? node.scale.data() : one);
}

/* The meshes are only counted here, so that a file over a limit is refused before it is decoded. */
std::vector<pending_mesh> plan_meshes(reader &in, const tinygltf::Mesh &mesh)
{
    std::vector<pending_mesh> planned;
    for (const tinygltf::Primitive &primitive : mesh.primitives) {
        int positions = index_of(primitive.attributes, "POSITION");
        if (primitive.mode < GLTF_POINTS || primitive.mode > GLTF_TRIANGLE_FAN)
            worker_fail("a primitive has the unknown mode %d", primitive.mode);
        if (primitive.mode < GLTF_TRIANGLES)
            (primitive.mode == GLTF_POINTS ? in.model->has_points : in.model->has_lines) = true;
        if (primitive.mode < GLTF_TRIANGLES || positions < 0)
            continue;

        int corners = primitive.indices >= 0 ? primitive.indices : positions;
        size_t triangles = gltf_triangle_count(static_cast<gltf_mode>(primitive.mode),
                                               entry(in.gltf.accessors, corners, "accessor").count);
        if (triangles)
            planned.push_back({scene_add_mesh(in.model, triangles), &primitive});
    }
    return planned;
}

void place_mesh(reader &in, const tinygltf::Node &node, const matrix &world)
{
    const tinygltf::Mesh &mesh = entry(in.gltf.meshes, node.mesh, "mesh");
    auto [found, added] = in.shapes.try_emplace(
        {node.mesh, node.skin, node.weights.empty() ? mesh.weights : node.weights});
    if (added)
        found->second = plan_meshes(in, mesh);

    const Value &copies = member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    size_t count = 0;
    for (const std::string &name : copies.Keys())
        count = entry(in.gltf.accessors, integer(copies.Get(name), -1), "accessor").count;
    scene_check_instances(count);
    gltf_accessor translations = find_accessor(in, integer(member(copies, "TRANSLATION"), -1));
    gltf_accessor rotations = find_accessor(in, integer(member(copies, "ROTATION"), -1));
    gltf_accessor scales = find_accessor(in, integer(member(copies, "SCALE"), -1));

    for (const pending_mesh &pending : found->second) {
        /* Joints place a skinned mesh, and its node does not. */
        bool skinned = node.skin >= 0 && pending.primitive->attributes.count("JOINTS_0");
        for (size_t i = 0; i < (copies.Keys().empty() ? 1 : count); i++) {
            double translation[3] = {0}, rotation[4] = {0}, scale[3] = {1, 1, 1};
            gltf_read(&translations, i, translation, 3);
            gltf_read(&rotations, i, rotation, 4);
            gltf_read(&scales, i, scale, 3);
            scene_add_instance(in.model, pending.mesh,
                               matrix_multiply(skinned ? matrix_identity() : world,
                                               matrix_compose(translation, rotation, scale)));
        }
    }
}

void walk(reader &in, int index, const matrix &parent, std::vector<int> &path)
{
    const tinygltf::Node &node = entry(in.gltf.nodes, index, "node");
    if (std::find(path.begin(), path.end(), index) != path.end())
        worker_fail("its node %d is its own ancestor", index);
    path.push_back(index);
    scene_check_depth(path.size());

    /* A node should have one parent. Sharing it is forgiven, but can multiply without end. */
    if (++in.visits > in.gltf.nodes.size())
        scene_check_instances(in.visits - in.gltf.nodes.size());

    matrix world = matrix_multiply(parent, local_transform(node));
    if (node.mesh >= 0)
        place_mesh(in, node, world);
    for (int child : node.children)
        walk(in, child, world, path);
    path.pop_back();
}

std::vector<matrix> pose_joints(const reader &in, const tinygltf::Skin &skin)
{
    gltf_accessor inverse_binds = find_accessor(in, skin.inverseBindMatrices);
    std::vector<matrix> joints;
    for (int joint : skin.joints) {
        matrix pose = matrix_identity();
        gltf_read(&inverse_binds, joints.size(), pose.m, 16);
        size_t depth = 0;
        do {
            pose = matrix_multiply(local_transform(entry(in.gltf.nodes, joint, "node")), pose);
            scene_check_depth(++depth);
        } while ((joint = in.parents[joint]) >= 0);
        joints.push_back(pose);
    }
    return joints;
}

scene_material *find_material(reader &in, int index)
{
    scene_material *&material = in.materials[index];
    if (!material)
        material = index < 0 ? scene_add_material(in.model)
                             : convert_material(in.model, in.document, in.gltf,
                                                entry(in.gltf.materials, index, "material"));
    return material;
}

void fill_mesh(reader &in, const pending_mesh &pending, const std::vector<matrix> &joints,
               const std::vector<double> &weights)
{
    const tinygltf::Primitive &from = *pending.primitive;
    scene_mesh *mesh = pending.mesh;
    mesh->material = find_material(in, from.material);
    worker_earn(mesh->triangle_count * sizeof(uint32_t));

    gltf_primitive out = {};
    out.mode = static_cast<gltf_mode>(from.mode);
    draco_primitive draco;
    const Value &compression = member(from.extensions, "KHR_draco_mesh_compression");
    if (compression.IsObject()) {
        /* The encoder drops degenerate faces, and not every exporter then corrects its count. */
        draco = decode_draco(in.document, compression);
        size_t corners = draco.indices.size();
        scene_check_triangles(in.model->triangle_count += corners / 3 - mesh->triangle_count);
        mesh->triangle_count = corners / 3;
        out.mode = GLTF_TRIANGLES;
        out.indices.values = {{reinterpret_cast<uint8_t *>(draco.indices.data()), 4 * corners},
                              0,
                              4,
                              corners,
                              1,
                              GLTF_UNSIGNED_INT};
    } else {
        out.indices = find_accessor(in, from.indices);
    }

    auto attribute = [&](const std::string &name) {
        gltf_accessor accessor = find_accessor(in, index_of(from.attributes, name));
        if (draco.arrays.count(name))
            accessor.values = draco.arrays[name];
        return accessor;
    };
    out.attributes[TSR_TSM_POSITIONS] = attribute("POSITION");
    out.attributes[TSR_TSM_NORMALS] = attribute("NORMAL");
    out.attributes[TSR_TSM_COLORS] = attribute("COLOR_0");
    out.attributes[TSR_TSM_UVS] =
        attribute("TEXCOORD_" + std::to_string(mesh->material->uv_sets[0]));
    out.attributes[TSR_TSM_UVS2] =
        attribute("TEXCOORD_" + std::to_string(mesh->material->uv_sets[1]));

    std::vector<gltf_morph> morphs;
    for (size_t i = 0; i < std::min(weights.size(), from.targets.size()); i++) {
        if (weights[i] != 0)
            morphs.push_back({{find_accessor(in, index_of(from.targets[i], "POSITION")),
                               find_accessor(in, index_of(from.targets[i], "NORMAL"))},
                              weights[i]});
    }
    std::vector<gltf_influence> influences;
    for (std::string set = "0"; !joints.empty() && from.attributes.count("JOINTS_" + set);
         set = std::to_string(influences.size()))
        influences.push_back({attribute("JOINTS_" + set), attribute("WEIGHTS_" + set)});

    out.morphs = morphs.data();
    out.morph_count = morphs.size();
    out.influences = influences.data();
    out.influence_count = influences.size();
    out.joints = joints.data();
    out.joint_count = joints.size();
    gltf_fill_mesh(mesh, &out);
}

/* The default scene's nodes. A file with no scene shows its root nodes, or else its bare meshes. */
std::vector<int> find_roots(reader &in)
{
    tinygltf::Model &gltf = in.gltf;
    if (gltf.nodes.empty()) {
        gltf.scenes.clear();
        for (size_t i = 0; i < gltf.meshes.size(); i++)
            gltf.nodes.emplace_back().mesh = static_cast<int>(i);
    }
    in.parents.assign(gltf.nodes.size(), -1);
    for (size_t i = 0; i < gltf.nodes.size(); i++) {
        for (int child : gltf.nodes[i].children) {
            entry(gltf.nodes, child, "node");
            in.parents[child] = static_cast<int>(i);
        }
    }
    if (!gltf.scenes.empty())
        return entry(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes;

    std::vector<int> roots;
    for (size_t i = 0; i < gltf.nodes.size(); i++) {
        if (in.parents[i] < 0)
            roots.push_back(static_cast<int>(i));
    }
    return roots;
}

} // namespace

void gltf_read_scene(scene *model, gltf_document *document, const char *json)
{
    reader in = {model, document, {}, {}, {}, {}, 0};
    std::string error, warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&in.gltf, &error, &warning, json, strlen(json),
                                                  ""))
        worker_fail("it is not valid glTF: %s", error.c_str());

    std::vector<int> path;
    for (int root : find_roots(in))
        walk(in, root, matrix_identity(), path);

    for (const auto &[key, meshes] : in.shapes) {
        std::vector<matrix> joints;
        if (std::get<1>(key) >= 0)
            joints = pose_joints(in, entry(in.gltf.skins, std::get<1>(key), "skin"));
        for (const pending_mesh &pending : meshes)
            fill_mesh(in, pending, joints, std::get<2>(key));
    }
}
