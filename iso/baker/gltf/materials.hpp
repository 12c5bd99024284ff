/* From tinygltf's materials to the scene's. */
#ifndef BAKER_GLTF_MATERIALS_HPP
#define BAKER_GLTF_MATERIALS_HPP

#include "values.hpp"

scene_material *convert_material(scene *model, gltf_document *document, const tinygltf::Model &gltf,
                                 const tinygltf::Material &from);

#endif
