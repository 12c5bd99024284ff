/* What the files of the adapter round tinygltf and Draco share. */
#ifndef BAKER_GLTF_ADAPTER_HPP
#define BAKER_GLTF_ADAPTER_HPP

#include <algorithm>
#include <glib.h>
#include <tiny_gltf.h>

extern "C" {
#include "gltf.h"
}

template <typename T> const T &entry(const std::vector<T> &list, long index, const char *kind)
{
    if (index < 0 || static_cast<size_t>(index) >= list.size())
        worker_fail("it refers to %s %ld, which it does not have", kind, index);
    return list[index];
}

/* These three give a null value, or `otherwise`, where there is no such member. */
inline const tinygltf::Value &member(const tinygltf::Value &object, const std::string &key)
{
    static const tinygltf::Value none;
    return object.IsObject() ? object.Get(key) : none;
}

inline const tinygltf::Value &member(const tinygltf::ExtensionMap &map, const std::string &key)
{
    static const tinygltf::Value none;
    auto found = map.find(key);
    return found == map.end() ? none : found->second;
}

inline double number(const tinygltf::Value &value, double otherwise)
{
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

inline int integer(const tinygltf::Value &value, int otherwise)
{
    return static_cast<int>(CLAMP(number(value, otherwise), -1, INT_MAX));
}

scene_material *convert_material(scene *model, gltf_document *document, const tinygltf::Model &gltf,
                                 const tinygltf::Material &from);

/* A primitive's Draco data, as accessors that last as long as it does. */
struct draco_primitive {
    std::vector<uint32_t> indices;
    std::map<std::string, std::vector<uint8_t>> values;
    std::map<std::string, gltf_array> arrays;
};

draco_primitive decode_draco(gltf_document *document, const tinygltf::Value &extension);

#endif
