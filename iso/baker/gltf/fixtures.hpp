/* glTF cameras, KHR_lights_punctual, and the names of KHR_materials_variants. */
#ifndef BAKER_GLTF_FIXTURES_HPP
#define BAKER_GLTF_FIXTURES_HPP

#include "reader.hpp"

/* Adds the node's camera and its lamp, if it has them. */
void place_fixtures(reader &in, const tinygltf::Node &node, const anchor &place);

void read_variant_names(reader &in);

#endif
