/* Checked access to what tinygltf has parsed, for the adapter's C++ files. */
#ifndef BAKER_GLTF_VALUES_HPP
#define BAKER_GLTF_VALUES_HPP

#include <algorithm>
#include <glib.h>
#include <jansson.h>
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

#endif
