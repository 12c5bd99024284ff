/* Decoding a primitive that Draco has compressed. */
#ifndef BAKER_GLTF_DRACO_HPP
#define BAKER_GLTF_DRACO_HPP

#include "values.hpp"

/* A primitive's Draco data, as accessors that last as long as it does. */
struct draco_primitive {
    std::vector<uint32_t> indices;
    std::map<std::string, std::vector<uint8_t>> values;
    std::map<std::string, gltf_array> arrays;
};

draco_primitive decode_draco(gltf_document *document, const tinygltf::Value &extension);

#endif
