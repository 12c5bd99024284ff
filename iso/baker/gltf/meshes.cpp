#include "meshes.hpp"

#include "draco.hpp"
#include "materials.hpp"

namespace
{

using tinygltf::Value;

int index_of(const std::map<std::string, int> &attributes, const std::string &name)
{
    auto found = attributes.find(name);
    return found == attributes.end() ? -1 : found->second;
}

/* Each variant gets a mesh of its own, since a material decides which attributes are kept. */
void plan_variants(reader &in, const pending_mesh usual, std::vector<pending_mesh> &planned)
{
    const Value &mappings =
        member(member(usual.primitive->extensions, "KHR_materials_variants"), "mappings");
    for (size_t i = 0; i < mappings.ArrayLen(); i++) {
        const Value &mapping = mappings.Get(static_cast<int>(i)),
                    &numbers = member(mapping, "variants");
        scene_mesh *mesh = scene_add_mesh(in.model, usual.mesh->triangle_count);
        mesh->replaces = usual.mesh;
        mesh->variants = g_array_new(false, false, sizeof(uint32_t));
        for (size_t k = 0; k < numbers.ArrayLen(); k++) {
            uint32_t number = integer(numbers.Get(static_cast<int>(k)), -1);
            g_array_append_val(mesh->variants, number);
        }
        planned.push_back({mesh, usual.primitive, integer(member(mapping, "material"), -1)});
    }
}

std::vector<pending_mesh> plan_meshes(reader &in, const tinygltf::Mesh &mesh)
{
    std::vector<pending_mesh> planned;
    for (const tinygltf::Primitive &primitive : mesh.primitives) {
        int positions = index_of(primitive.attributes, "POSITION"), mode = primitive.mode;
        if (mode < GLTF_POINTS || mode > GLTF_TRIANGLE_FAN)
            worker_fail("a primitive has the unknown mode %d", mode);
        if (positions < 0)
            continue;
        int corners = primitive.indices >= 0 ? primitive.indices : positions;
        size_t faces = gltf_face_count(static_cast<gltf_mode>(mode),
                                       entry(in.gltf.accessors, corners, "accessor").count);
        if (!faces)
            continue;
        planned.push_back({mode >= GLTF_TRIANGLES
                               ? scene_add_mesh(in.model, faces)
                               : scene_add_strokes(in.model, faces, mode != GLTF_POINTS),
                           &primitive, primitive.material});
        if (mode >= GLTF_TRIANGLES)
            plan_variants(in, planned.back(), planned);
    }
    return planned;
}

shape shape_of(reader &in, int index)
{
    const tinygltf::Node &node = in.gltf.nodes[index];
    const tinygltf::Mesh &mesh = entry(in.gltf.meshes, node.mesh, "mesh");
    std::vector<double> weights = node.weights.empty() ? mesh.weights : node.weights;
    size_t targets = 0;
    for (const tinygltf::Primitive &primitive : mesh.primitives)
        targets = std::max(targets, primitive.targets.size());
    weights.resize(targets);

    const bool morphs = targets && in.morphed_nodes.count(index);
    if (morphs && !in.weights.count(index))
        in.weights[index] = {rig_add_weights(&in.model->rig, weights.data(), targets), targets};
    return {node.mesh, node.skin, weights, morphs ? index : -1};
}

GArray *read_joints(reader &in, const tinygltf::Skin &skin)
{
    gltf_accessor inverse_binds = find_accessor(in, skin.inverseBindMatrices);
    GArray *joints = g_array_new(false, false, sizeof(anchor));
    for (int node : skin.joints) {
        matrix from_bind_pose = matrix_identity();
        gltf_read(&inverse_binds, joints->len, from_bind_pose.m, 16);
        anchor joint = anchor_within(anchor_of(in, node), from_bind_pose);
        g_array_append_val(joints, joint);
    }
    anchor unmoved = anchor_fixed(matrix_identity());
    return g_array_append_val(joints, unmoved);
}

void fill_mesh(reader &in, const pending_mesh &pending, const shape &key, GArray *joints)
{
    const tinygltf::Primitive &from = *pending.primitive;
    scene_mesh *mesh = pending.mesh;
    worker_earn((mesh->triangle_count + mesh->stroke_count) * sizeof(uint32_t));

    gltf_primitive out = {};
    out.mode = static_cast<gltf_mode>(from.mode);
    draco_primitive draco;
    const Value &compression = member(from.extensions, "KHR_draco_mesh_compression");
    if (compression.IsObject() && mesh->triangle_count) {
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
    out.attributes[SCENE_TANGENTS] = attribute("TANGENT");
    out.attributes[TSR_TSM_COLORS] = attribute("COLOR_0");
    out.attributes[TSR_TSM_UVS] =
        attribute("TEXCOORD_" + std::to_string(mesh->material->uv_sets[0]));
    out.attributes[TSR_TSM_UVS2] =
        attribute("TEXCOORD_" + std::to_string(mesh->material->uv_sets[1]));

    const std::vector<double> &weights = std::get<2>(key);
    const int morphing_node = std::get<3>(key);
    std::vector<gltf_morph> morphs;
    for (size_t i = 0; i < from.targets.size(); i++) {
        if (weights[i] != 0 || morphing_node >= 0)
            morphs.push_back({{find_accessor(in, index_of(from.targets[i], "POSITION")),
                               find_accessor(in, index_of(from.targets[i], "NORMAL"))},
                              weights[i]});
    }
    std::vector<gltf_influence> influences;
    for (std::string set = "0"; joints && from.attributes.count("JOINTS_" + set);
         set = std::to_string(influences.size()))
        influences.push_back({attribute("JOINTS_" + set), attribute("WEIGHTS_" + set)});

    out.morphs = morphs.data();
    out.morph_count = morphs.size();
    out.first_moving_weight = morphing_node >= 0 ? in.weights[morphing_node].first : TSR_TSM_NONE;
    out.influences = influences.data();
    out.influence_count = influences.size();
    out.joints = joints;
    gltf_fill_mesh(in.model, mesh, &out);
}

} // namespace

void place_mesh(reader &in, mesh_plans &plans, int index, const anchor &place)
{
    const tinygltf::Node &node = in.gltf.nodes[index];
    auto [found, added] = plans.try_emplace(shape_of(in, index));
    if (added)
        found->second = plan_meshes(in, in.gltf.meshes[node.mesh]);

    const Value &copies = member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    size_t count = 0;
    for (const std::string &name : copies.Keys())
        count = entry(in.gltf.accessors, integer(copies.Get(name), -1), "accessor").count;
    scene_check_instances(count);
    gltf_accessor translations = find_accessor(in, integer(member(copies, "TRANSLATION"), -1));
    gltf_accessor rotations = find_accessor(in, integer(member(copies, "ROTATION"), -1));
    gltf_accessor scales = find_accessor(in, integer(member(copies, "SCALE"), -1));

    for (const pending_mesh &pending : found->second) {
        if (pending.mesh->replaces)
            continue;
        /* Joints place a skinned mesh, and its node does not. */
        bool skinned = node.skin >= 0 && pending.primitive->attributes.count("JOINTS_0");
        for (size_t i = 0; i < (copies.Keys().empty() ? 1 : count); i++) {
            double translation[3] = {0}, rotation[4] = {0}, scale[3] = {1, 1, 1};
            gltf_read(&translations, i, translation, 3);
            gltf_read(&rotations, i, rotation, 4);
            gltf_read(&scales, i, scale, 3);
            scene_add_instance(in.model, pending.mesh,
                               anchor_within(skinned ? anchor_fixed(matrix_identity()) : place,
                                             matrix_compose(translation, rotation, scale)));
        }
    }
}

void fill_meshes(reader &in, const mesh_plans &plans)
{
    std::map<int, scene_material *> materials;
    std::map<int, GArray *> skins = {{-1, nullptr}};
    for (const auto &[key, meshes] : plans) {
        const int skin = std::max(std::get<1>(key), -1);
        if (!skins.count(skin))
            skins[skin] = read_joints(in, entry(in.gltf.skins, skin, "skin"));
        for (const pending_mesh &pending : meshes) {
            scene_material *&material = materials[pending.material];
            if (!material)
                material =
                    pending.material < 0
                        ? scene_add_material(in.model)
                        : convert_material(in.model, in.document, in.gltf,
                                           entry(in.gltf.materials, pending.material, "material"));
            pending.mesh->material = material;
            fill_mesh(in, pending, key, skins[skin]);
        }
    }
}
