/* glTF materials and their textures. */
#include <cmath>

#include "materials.hpp"

extern "C" {
#include "iso/baker/image.h"
#include "iso/baker/material.h"
}

namespace
{

using tinygltf::Value;

struct texture_reference {
    int index, uv_set;
    Value transform;
};

template <typename Info> texture_reference reference(const Info &info)
{
    return {info.index, info.texCoord, member(info.extensions, "KHR_texture_transform")};
}

texture_reference reference(const Value &info)
{
    return {integer(member(info, "index"), -1), integer(member(info, "texCoord"), 0),
            member(member(info, "extensions"), "KHR_texture_transform")};
}

double element(const Value &array, int index, double otherwise)
{
    return array.IsArray() ? number(array.Get(index), otherwise) : otherwise;
}

tsr_wrap convert_wrap(int mode)
{
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? TSR_WRAP_CLAMP
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TSR_WRAP_MIRROR
                                                           : TSR_WRAP_REPEAT;
}

void convert_transform(const Value &from, float out[6])
{
    double angle = number(member(from, "rotation"), 0), c = std::cos(angle), s = std::sin(angle);
    const Value &scale = member(from, "scale"), &offset = member(from, "offset");
    double x = element(scale, 0, 1), y = element(scale, 1, 1);
    const double transform[6] = {c * x,  s * y, element(offset, 0, 0),
                                 -s * x, c * y, element(offset, 1, 0)};
    std::copy_n(transform, 6, out);
}

void convert_map(gltf_document *document, const tinygltf::Model &gltf,
                 const texture_reference &from, scene_map *map)
{
    if (from.index < 0)
        return;
    const tinygltf::Texture &texture = entry(gltf.textures, from.index, "texture");
    int image =
        integer(member(member(texture.extensions, "EXT_texture_webp"), "source"), texture.source);
    int ktx2 = integer(member(member(texture.extensions, "KHR_texture_basisu"), "source"), -1);
    if (image < 0 && ktx2 >= 0) {
        const scene_image *only = gltf_image(document, ktx2);
        image_refuse_ktx2(only ? only->name : ("image " + std::to_string(ktx2)).c_str());
    }
    if (image < 0) {
        worker_warn("left out a texture that has no image");
        return;
    }

    map->image = gltf_image(document, image);
    if (texture.sampler >= 0) {
        const tinygltf::Sampler &sampler = entry(gltf.samplers, texture.sampler, "sampler");
        map->wrap_u = convert_wrap(sampler.wrapS);
        map->wrap_v = convert_wrap(sampler.wrapT);
    }
    map->uv_set = std::max(integer(member(from.transform, "texCoord"), from.uv_set), 0);
    convert_transform(from.transform, map->transform);
}

} // namespace

scene_material *convert_material(scene *model, gltf_document *document, const tinygltf::Model &gltf,
                                 const tinygltf::Material &from)
{
    const tinygltf::PbrMetallicRoughness &pbr = from.pbrMetallicRoughness;
    scene_material *material = scene_add_material(model);
    material->alpha_mode = from.alphaMode == "BLEND"  ? TSR_ALPHA_BLEND
                           : from.alphaMode == "MASK" ? TSR_ALPHA_MASK
                                                      : TSR_ALPHA_OPAQUE;
    material->alpha_cutoff = from.alphaCutoff;
    material->double_sided = from.doubleSided;
    material->unlit = from.extensions.count("KHR_materials_unlit");
    material->metallic = pbr.metallicFactor;
    material->roughness = pbr.roughnessFactor;
    material->normal_scale = from.normalTexture.scale;
    material->occlusion_strength = from.occlusionTexture.strength;
    std::copy_n(pbr.baseColorFactor.begin(), std::min<size_t>(pbr.baseColorFactor.size(), 4),
                material->color);

    const Value &strength = member(from.extensions, "KHR_materials_emissive_strength");
    for (size_t i = 0; i < std::min<size_t>(from.emissiveFactor.size(), 3); i++)
        material->emissive[i] =
            from.emissiveFactor[i] * number(member(strength, "emissiveStrength"), 1);

    const Value &glass = member(from.extensions, "KHR_materials_transmission");
    material->transmission = number(member(glass, "transmissionFactor"), 0);

    texture_reference maps[MAP_KINDS] = {
        reference(pbr.baseColorTexture), reference(pbr.metallicRoughnessTexture),
        reference(from.normalTexture),   reference(from.occlusionTexture),
        reference(from.emissiveTexture), reference(member(glass, "transmissionTexture"))};

    /* The older model, which many downloads still use, is taken as a non-metal. */
    const Value &glossy = member(from.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.IsObject()) {
        for (int i = 0; i < 4; i++)
            material->color[i] = element(member(glossy, "diffuseFactor"), i, 1);
        material->metallic = 0;
        material->roughness = glossy.Has("specularGlossinessTexture")
                                  ? 1 - number(member(glossy, "glossinessFactor"), 1) / 2
                                  : 1 - number(member(glossy, "glossinessFactor"), 1);
        maps[MAP_BASE] = reference(member(glossy, "diffuseTexture"));
        maps[MAP_METALLIC_ROUGHNESS].index = -1;
    }

    for (int i = 0; i < 3; i++)
        material->color[i] = scene_encode_srgb(material->color[i]);
    for (int kind = 0; kind < (material->unlit ? MAP_BASE + 1 : MAP_KINDS); kind++)
        convert_map(document, gltf, maps[kind], &material->maps[kind]);
    material->names_emissive_map = maps[MAP_EMISSIVE].index >= 0;
    material_assign_uvs(material);
    return material;
}
