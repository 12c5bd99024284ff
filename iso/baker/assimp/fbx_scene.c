/* What assimp reads from an FBX file but does not act on. */
#include <assimp/material.h>

#include "source.h"

#define RAW "$raw."

double fbx_property(const struct aiMetadata *properties, const char *key, double otherwise)
{
    for (unsigned i = 0; properties && i < properties->mNumProperties; i++) {
        const struct aiMetadataEntry *value = &properties->mValues[i];
        if (g_str_equal(properties->mKeys[i].data, key))
            return value->mType == AI_INT32   ? *(const int32_t *)value->mData
                   : value->mType == AI_FLOAT ? (double)*(const float *)value->mData
                   : value->mType == AI_BOOL  ? *(const bool *)value->mData
                                              : otherwise;
    }
    return otherwise;
}

typedef enum detail_level {
    LEVEL_NONE,
    LEVEL_FIRST, /* Kept whatever its Show, which only tells where the artist's camera was. */
    LEVEL_COARSER,
} detail_level;

/*
 * assimp keeps hidden nodes and every level of detail. They lose their meshes here, but stay in
 * the tree, since they may be bones. Returns whether any mesh is left.
 */
static bool hide(const source *file, struct aiNode *node, bool hidden, detail_level level,
                 unsigned depth)
{
    scene_check_depth(depth);
    const struct aiMetadata *properties = node->mMetaData;
    hidden &= fbx_property(properties, "Visibility Inheritance", 1) != 0;
    hidden |= fbx_property(properties, "Visibility", 1) == 0;
    bool has_levels = g_hash_table_contains(file->lod_groups, node->mName.data);
    if (hidden || level == LEVEL_COARSER || (!level && fbx_property(properties, "Show", 1) == 0))
        node->mNumMeshes = 0;

    bool shows = node->mNumMeshes;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        detail_level own = !has_levels ? LEVEL_NONE : i ? LEVEL_COARSER : LEVEL_FIRST;
        shows |= hide(file, node->mChildren[i], hidden, MAX(level, own), depth + 1);
    }
    return shows;
}

/* "3dsMax|maps|texmap_diffuse" and "3dsMax|CoronaMtlPb|texmapDiffuse" are both "texmapdiffuse". */
static bool is_one_of(const char *name, const char *const *plain_names)
{
    const char *last = strrchr(name, '|');
    g_autoptr(GString) plain = g_string_ascii_down(g_string_new(last ? last + 1 : ""));
    g_string_replace(plain, "_", "", 0);
    return g_strv_contains(plain_names, plain->str);
}

static void rename_property(struct aiMaterial *material, const char *old_key, const char *key,
                            unsigned type, unsigned index)
{
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        struct aiMaterialProperty *property = material->mProperties[i];
        if (g_str_equal(property->mKey.data, old_key)) {
            property->mKey.length = g_strlcpy(property->mKey.data, key, MAXLEN);
            property->mSemantic = type;
            property->mIndex = index;
        }
    }
}

static void adopt_map(struct aiMaterial *material, const char *name, enum aiTextureType type)
{
    static const char *const parts[] = {"file", "uvtrafo", "uvwsrc"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *old_key = g_strconcat(name, "|", parts[i], NULL);
        g_autofree char *key = g_strconcat("$tex.", parts[i], NULL);
        rename_property(material, old_key, key, type, 0);
    }
}

/* assimp leaves the colours and maps of most renderers' own materials under their raw names. */
static void adopt_raw_properties(struct aiMaterial *material)
{
    static const char *const colors[] = {"basecolor", "diffuse", "diffusecolor", "colordiffuse",
                                         NULL};
    static const struct {
        enum aiTextureType type;
        const char *names[9];
    } maps[] = {
        {aiTextureType_DIFFUSE,
         {"texmapdiffuse", "diffusemap", "diffusecolor", "diffusecolormap", "diffuse", "color",
          "basecolor", "basecolormap"}},
        {aiTextureType_NORMALS, {"texnormalmap", "normmap"}},
        {aiTextureType_OPACITY, {"texmapopacity", "opacitymap", "cutoutmap"}},
    };
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        g_autofree char *name = g_strdup(property->mKey.data);
        if (!g_str_has_prefix(name, RAW))
            continue;
        if (property->mType == aiPTI_Float && property->mDataLength >= 3 * sizeof(float) &&
            is_one_of(name, colors))
            rename_property(material, name, AI_MATKEY_BASE_COLOR);
        if (!g_str_has_suffix(name, "|file"))
            continue;
        *strrchr(name, '|') = '\0';
        for (size_t k = 0; k < G_N_ELEMENTS(maps); k++) {
            if (is_one_of(name, maps[k].names) &&
                !aiGetMaterialTextureCount(material, maps[k].type))
                adopt_map(material, name, maps[k].type);
        }
    }
}

void fbx_repair(const source *file, const struct aiScene *imported)
{
    if (!hide(file, imported->mRootNode, false, LEVEL_NONE, 0) && imported->mNumMeshes)
        worker_fail("all of its meshes are hidden: show them, and export it again");
    for (unsigned i = 0; i < imported->mNumMaterials; i++)
        adopt_raw_properties(imported->mMaterials[i]);
    fbx_repair_motion(file, imported);
}

void fbx_finish_material(const struct aiMaterial *from, scene_material *material)
{
    /* FBX's default DiffuseColor is 0.8 grey, and assimp reports it as if it were stated. */
    float *color = material->color;
    if (color[0] == 0.8f && color[1] == 0.8f && color[2] == 0.8f)
        aiGetMaterialFloatArray(from, AI_MATKEY_BASE_COLOR, color, &(unsigned){3});

    /* assimp uses the factor only with a TransparentColor. Maya writes 1 for opaque materials. */
    float opacity, factor;
    if (aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL) != aiReturn_SUCCESS &&
        aiGetMaterialFloatArray(from, AI_MATKEY_TRANSPARENCYFACTOR, &factor, NULL) ==
            aiReturn_SUCCESS &&
        factor < 1)
        color[3] = 1 - factor;
}
