/* Materials as assimp reports them for FBX, Collada, 3DS and 3MF. */
#include <assimp/material.h>

#include "iso/baker/files.h"
#include "source.h"

scene_material *assimp_plain_material(scene *model)
{
    scene_material *material = scene_add_material(model);
    material->color[0] = material->color[1] = material->color[2] = 0.8f;
    material->infer_alpha = material->texture_replaces_color = true;
    return material;
}

float assimp_roughness(float shininess)
{
    return sqrtf(sqrtf(2 / (fmaxf(shininess, 0) + 2)));
}

static const char *last_part(const char *path)
{
    const char *part = path + strlen(path);
    while (part > path && part[-1] != '/' && part[-1] != '\\')
        part--;
    return part;
}

/* Named as "*3", by the path that it had on its author's machine, or by the end of that. */
static const struct aiTexture *find_embedded(const struct aiScene *imported, const char *name)
{
    const struct aiTexture *alike = NULL;
    for (unsigned i = 0; i < imported->mNumTextures; i++) {
        const struct aiTexture *texture = imported->mTextures[i];
        if (*name == '*' ? g_ascii_strtoull(name + 1, NULL, 10) == i
                         : g_str_equal(texture->mFilename.data, name))
            return texture;
        if (!g_ascii_strcasecmp(last_part(texture->mFilename.data), last_part(name)))
            alike = texture;
    }
    return alike;
}

static scene_image *find_image(const source *file, const struct aiScene *imported, const char *name)
{
    /* These formats embed whole image files, for which assimp gives a width in bytes. */
    const struct aiTexture *texture = find_embedded(imported, name);
    if (texture && texture->mWidth && !texture->mHeight)
        return scene_add_image(file->model, name, g_bytes_new(texture->pcData, texture->mWidth));
    return file_image(file->model, file->path, name);
}

static tsr_wrap convert_wrap(const struct aiMaterial *from, const char *key,
                             enum aiTextureType type)
{
    int mode = aiTextureMapMode_Wrap;
    aiGetMaterialIntegerArray(from, key, type, 0, &mode, NULL);
    return mode == aiTextureMapMode_Wrap     ? TSR_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? TSR_WRAP_MIRROR
                                             : TSR_WRAP_CLAMP;
}

static void convert_map(const source *file, const struct aiScene *imported,
                        const struct aiMaterial *from, enum aiTextureType type, scene_map *map)
{
    struct aiString name;
    if (map->image || aiGetMaterialString(from, AI_MATKEY_TEXTURE(type, 0), &name) || !name.length)
        return;
    map->image = find_image(file, imported, name.data);
    map->wrap_u = convert_wrap(from, _AI_MATKEY_MAPPINGMODE_U_BASE, type);
    map->wrap_v = convert_wrap(from, _AI_MATKEY_MAPPINGMODE_V_BASE, type);
    aiGetMaterialIntegerArray(from, AI_MATKEY_UVWSRC(type, 0), &map->uv_set, NULL);
    map->uv_set = CLAMP(map->uv_set, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1);

    /* Scale, turn about the centre, then move; all with v running up the image, and ours down. */
    struct aiUVTransform uv = {.mScaling = {1, 1}};
    aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&uv, &(unsigned){5});
    float c = cosf(uv.mRotation), s = sinf(uv.mRotation), x = uv.mScaling.x, y = uv.mScaling.y;
    float u = 0.5f - 0.5f * (c - s) + uv.mTranslation.x;
    float v = 0.5f - 0.5f * (s + c) + uv.mTranslation.y;
    const float transform[6] = {c * x, s * y, u - s * y, -s * x, c * y, 1 - c * y - v};
    memcpy(map->transform, transform, sizeof transform);
}

static void get_floats(const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float *out, unsigned count)
{
    aiGetMaterialFloatArray(from, key, type, index, out, &count);
}

static scene_material *convert(const source *file, const struct aiScene *imported,
                               const struct aiMaterial *from)
{
    scene_material *material = assimp_plain_material(file->model);
    float shininess = 0;
    int two_sided = 0, shading = 0;
    get_floats(from, AI_MATKEY_COLOR_DIFFUSE, material->color, file->format == FORMAT_3MF ? 4 : 3);
    get_floats(from, AI_MATKEY_OPACITY, &material->color[3], 1);
    get_floats(from, AI_MATKEY_COLOR_EMISSIVE, material->emissive, 3);
    get_floats(from, AI_MATKEY_SHININESS, &shininess, 1);
    aiGetMaterialIntegerArray(from, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->roughness = assimp_roughness(shininess);
    material->double_sided = two_sided;
    aiGetMaterialIntegerArray(from, AI_MATKEY_SHADING_MODEL, &shading, NULL);
    material->unlit = file->format == FORMAT_COLLADA && shading == aiShadingMode_NoShading;
    if (file->format == FORMAT_3MF && material->color[3] == 0) /* assimp's alpha for #RRGGBB. */
        material->color[3] = 1;
    if (file->format == FORMAT_FBX)
        fbx_finish_material(from, material);

    scene_map opacity = {0};
    convert_map(file, imported, from, aiTextureType_DIFFUSE, &material->maps[MAP_BASE]);
    convert_map(file, imported, from, aiTextureType_BASE_COLOR, &material->maps[MAP_BASE]);
    convert_map(file, imported, from, aiTextureType_NORMALS, &material->maps[MAP_NORMAL]);
    convert_map(file, imported, from, aiTextureType_EMISSIVE, &material->maps[MAP_EMISSIVE]);
    convert_map(file, imported, from, aiTextureType_OPACITY, &opacity);
    material->opacity = opacity.image;
    material->names_emissive_map = aiGetMaterialTextureCount(from, aiTextureType_EMISSIVE);
    if (aiGetMaterialTextureCount(from, aiTextureType_DIFFUSE) > 1)
        worker_warn("left out all but the first layer of a layered texture");
    return material;
}

scene_material *ply_material(const source *file, unsigned texture)
{
    if (texture >= file->textures->len)
        return NULL;
    scene_material *material = assimp_plain_material(file->model);
    material->maps[MAP_BASE].image =
        file_image(file->model, file->path, file->textures->pdata[texture]);
    return material->maps[MAP_BASE].image ? material : NULL;
}

scene_material *assimp_material(const source *file, const struct aiScene *imported, unsigned index)
{
    struct aiString name = {0};
    aiGetMaterialString(imported->mMaterials[index], AI_MATKEY_NAME, &name);
    if (file->format == FORMAT_OBJ)
        return g_hash_table_lookup(file->mtl_materials, name.data);
    if (file->format == FORMAT_PLY)
        return ply_material(file, 0);
    if (file->has_header_color) /* assimp puts it in the vertices if any face has its own. */
        return imported->mMeshes[0]->mColors[0]
                   ? NULL
                   : convert(file, imported, imported->mMaterials[index]);
    if (file->format == FORMAT_STL || g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME) ||
        g_str_equal(name.data, "%%%DEFAULT")) /* The 3DS importer's own name for that. */
        return NULL;
    return convert(file, imported, imported->mMaterials[index]);
}
