/* What the adapter's parts share: the parsed file, its accessors, and the places of its nodes. */
#ifndef BAKER_GLTF_READER_HPP
#define BAKER_GLTF_READER_HPP

#include <set>

#include "values.hpp"

/* Morph weights that an animation changes. */
struct moving_weights {
    uint32_t first;
    size_t count;
};

struct reader {
    scene *model;
    gltf_document *document;
    tinygltf::Model gltf;
    std::vector<int> parents;
    std::set<int> moved_nodes, morphed_nodes; /* By some animation. */
    std::map<int, anchor> anchors;
    std::map<int, moving_weights> weights;
};

gltf_accessor find_accessor(const reader &in, int index);

matrix local_transform(const tinygltf::Node &node);

/* A node's own space, by way of its one parent. */
anchor anchor_of(reader &in, int index, size_t depth = 1);

/* Members of the JSON that is kept from tinygltf. An index that is absent is -1. */
int index_in(const json_t *object, const char *key);
double number_in(const json_t *object, const char *key, double otherwise);
std::string text_in(const json_t *object, const char *key);

#endif
