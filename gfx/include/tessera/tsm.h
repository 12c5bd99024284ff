/*
 * The layout of a baked .tsm file, for programs that write or inspect one. To draw one, model.h is
 * enough. docs/tsm.md is the specification. Everything is little-endian and naturally aligned.
 */
#ifndef TESSERA_TSM_H
#define TESSERA_TSM_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TSR_TSM_MAGIC "\x89TSM\r\n\x1a\n"
#define TSR_TSM_VERSION 1
#define TSR_TSM_MAX_SECTIONS 256
#define TSR_TSM_NONE UINT32_MAX /* In place of a texture's index. */
#define TSR_TSM_PADDING 16      /* Words after each vertex array and each mesh's triangles. */

typedef struct tsr_tsm_header {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* CRC-32 of the rest of the file, from file_size on. */
    uint64_t file_size;
    uint32_t section_count; /* Their table follows the header. */
    uint32_t reserved;
} tsr_tsm_header;

#define TSR_TSM_CHECKED_FROM offsetof(tsr_tsm_header, file_size)

/* A reader that does not know this section's tag must refuse the file, not skip the section. */
#define TSR_TSM_REQUIRED 1u

typedef struct tsr_tsm_section {
    char tag[4];
    uint32_t flags;
    uint64_t offset, size; /* In bytes. The offset is a multiple of 8. */
} tsr_tsm_section;

/* The sections of version 1. Each is an array of one kind of record. */
typedef enum tsr_tsm_kind {
    TSR_TSM_INFO,       /* One tsr_tsm_info */
    TSR_TSM_IMAGES,     /* tsr_tsm_image */
    TSR_TSM_TEXTURES,   /* tsr_tsm_texture */
    TSR_TSM_MATERIALS,  /* tsr_tsm_material */
    TSR_TSM_MESHES,     /* tsr_tsm_mesh */
    TSR_TSM_TRANSFORMS, /* tsr_mat4 */
    TSR_TSM_DRAWS,      /* tsr_tsm_draw */
    TSR_TSM_DATA,       /* 32-bit words, which images and meshes point into by byte offset */
    TSR_TSM_KINDS,
} tsr_tsm_kind;

/* Their tags, four letters each, in that order. */
#define TSR_TSM_TAGS "INFOIMAGTEXRMATLMESHXFRMDRAWDATA"

typedef struct tsr_tsm_info {
    double origin[3];
    tsr_bounds bounds;
} tsr_tsm_info;

typedef struct tsr_tsm_image {
    uint64_t texels; /* Every level, laid out as in texture.h. */
    uint32_t width, height;
} tsr_tsm_image;

typedef struct tsr_tsm_texture {
    uint32_t image;
    uint32_t wrap_u, wrap_v; /* tsr_wrap */
} tsr_tsm_texture;

typedef struct tsr_tsm_map {
    uint32_t texture;
    uint32_t uv_set;
    float transform[6]; /* Six zeros mean no change. */
} tsr_tsm_map;

#define TSR_TSM_DOUBLE_SIDED 1u
#define TSR_TSM_UNLIT 2u

typedef struct tsr_tsm_material {
    float color[4];
    uint32_t texture;
    uint32_t alpha_mode; /* tsr_alpha_mode */
    float alpha_cutoff;
    uint32_t flags;
    float metallic, roughness, normal_scale, occlusion_strength;
    tsr_vec3 emissive;
    tsr_tsm_map maps[4]; /* Metallic-roughness, normal, occlusion, emissive. */
} tsr_tsm_material;

/* A mesh's vertex arrays, one for each component, are in this order. */
typedef enum tsr_tsm_attribute {
    TSR_TSM_POSITIONS,
    TSR_TSM_NORMALS,
    TSR_TSM_UVS,
    TSR_TSM_COLORS,
    TSR_TSM_UVS2,
    TSR_TSM_ATTRIBUTES,
} tsr_tsm_attribute;

static inline uint32_t tsr_tsm_components(tsr_tsm_attribute attribute)
{
    return attribute <= TSR_TSM_NORMALS ? 3 : attribute == TSR_TSM_COLORS ? 1 : 2;
}

typedef struct tsr_tsm_mesh {
    uint64_t arrays;    /* vertex_count + TSR_TSM_PADDING words each. */
    uint64_t triangles; /* triangle_count + TSR_TSM_PADDING words. */
    uint64_t meshlets;  /* tsr_meshlet */
    uint32_t vertex_count, triangle_count, meshlet_count;
    uint32_t attributes; /* Bit n: attribute n is stored. */
    tsr_bounds bounds;
} tsr_tsm_mesh;

/* The words in all of a mesh's vertex arrays. */
static inline uint64_t tsr_tsm_array_words(const tsr_tsm_mesh *mesh)
{
    uint64_t arrays = 0;
    for (uint32_t i = 0; i < TSR_TSM_ATTRIBUTES; i++)
        arrays += (mesh->attributes >> i & 1) * tsr_tsm_components((tsr_tsm_attribute)i);
    return arrays * ((uint64_t)mesh->vertex_count + TSR_TSM_PADDING);
}

typedef struct tsr_tsm_draw {
    uint32_t mesh, material;
    uint32_t first_transform, instance_count;
} tsr_tsm_draw;

static inline uint32_t tsr_tsm_record_size(tsr_tsm_kind kind)
{
    static const uint32_t sizes[TSR_TSM_KINDS] = {
        sizeof(tsr_tsm_info),     sizeof(tsr_tsm_image), sizeof(tsr_tsm_texture),
        sizeof(tsr_tsm_material), sizeof(tsr_tsm_mesh),  sizeof(tsr_mat4),
        sizeof(tsr_tsm_draw),     sizeof(uint32_t),
    };
    return sizes[kind];
}

#ifdef __cplusplus
}
#endif

#endif
