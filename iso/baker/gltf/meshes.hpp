/* glTF meshes. They are first only counted, so that a file over a limit is refused undecoded. */
#ifndef BAKER_GLTF_MESHES_HPP
#define BAKER_GLTF_MESHES_HPP

#include <tuple>

#include "reader.hpp"

struct pending_mesh {
    scene_mesh *mesh;
    const tinygltf::Primitive *primitive;
    int material;
};

/* A mesh, a skin, its morph weights, and the node if they move. Equal shapes are instances. */
using shape = std::tuple<int, int, std::vector<double>, int>;
using mesh_plans = std::map<shape, std::vector<pending_mesh>>;

void place_mesh(reader &in, mesh_plans &plans, int index, const anchor &place);

void fill_meshes(reader &in, const mesh_plans &plans);

#endif
