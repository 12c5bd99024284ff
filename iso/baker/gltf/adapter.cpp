/* Walks the scene that tinygltf has parsed. */
#include "animations.hpp"
#include "fixtures.hpp"
#include "meshes.hpp"

namespace
{

struct walker {
    reader &in;
    mesh_plans plans;
    std::vector<int> path;
    size_t visits;
};

void walk(walker &state, int index, const anchor &parent)
{
    reader &in = state.in;
    const tinygltf::Node &node = entry(in.gltf.nodes, index, "node");
    if (std::find(state.path.begin(), state.path.end(), index) != state.path.end())
        worker_fail("its node %d is its own ancestor", index);
    state.path.push_back(index);
    scene_check_depth(state.path.size());

    /* A node should have one parent. Sharing it is forgiven, but can multiply without end. */
    if (++state.visits > in.gltf.nodes.size())
        scene_check_instances(state.visits - in.gltf.nodes.size());

    anchor place = in.moved_nodes.count(index) ? anchor_of(in, index)
                                               : anchor_within(parent, local_transform(node));
    if (node.mesh >= 0)
        place_mesh(in, state.plans, index, place);
    place_fixtures(in, node, place);
    for (int child : node.children)
        walk(state, child, place);
    state.path.pop_back();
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
    reader in = {model, document, {}, {}, {}, {}, {}, {}};
    std::string error, warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&in.gltf, &error, &warning, json, strlen(json),
                                                  ""))
        worker_fail("it is not valid glTF: %s", error.c_str());

    walker state = {in, {}, {}, 0};
    survey_animations(in);
    for (int root : find_roots(in))
        walk(state, root, anchor_fixed(matrix_identity()));
    fill_meshes(in, state.plans);
    read_animations(in);
    read_variant_names(in);
}
