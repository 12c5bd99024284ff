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
#define TSR_TSM_NONE UINT32_MAX /* In place of a texture's or a node's index. */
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

/* Each section is an array of one kind of record. */
typedef enum tsr_tsm_kind {
    TSR_TSM_INFO,       /* One tsr_tsm_info */
    TSR_TSM_IMAGES,     /* tsr_tsm_image */
    TSR_TSM_TEXTURES,   /* tsr_tsm_texture */
    TSR_TSM_MATERIALS,  /* tsr_tsm_material */
    TSR_TSM_MESHES,     /* tsr_tsm_mesh */
    TSR_TSM_TRANSFORMS, /* tsr_mat4 */
    TSR_TSM_DRAWS,      /* tsr_tsm_draw */
    TSR_TSM_DATA,       /* 32-bit words, which images and meshes point into by byte offset */

    /* A model can be drawn without these, so they are left out when empty. */
    TSR_TSM_LINEAR_LEVELS, /* For each image, the offset of mipmaps made in linear light, or 0 */
    TSR_TSM_TANGENTS,      /* For each mesh, the offset of four more vertex arrays, or 0 */
    TSR_TSM_TRANSMISSIONS, /* For each material, a tsr_tsm_transmission */
    TSR_TSM_STROKES,       /* tsr_tsm_stroke */
    TSR_TSM_VARIANTS,      /* tsr_tsm_variant */
    TSR_TSM_SWAPS,         /* tsr_tsm_swap */
    TSR_TSM_ROOT,          /* One tsr_mat4, from the anchors' space to world space */
    TSR_TSM_NODES,         /* tsr_tsm_anchor, to which a node adds its own values */
    TSR_TSM_VALUES,        /* Floats at rest: ten for each node, then the morph weights */
    TSR_TSM_MOVES,         /* tsr_tsm_move */
    TSR_TSM_JOINTS,        /* tsr_tsm_anchor */
    TSR_TSM_DEFORMERS,     /* tsr_tsm_deformer */
    TSR_TSM_ANIMATIONS,    /* tsr_tsm_animation */
    TSR_TSM_CHANNELS,      /* tsr_tsm_channel */
    TSR_TSM_CAMERAS,       /* tsr_tsm_camera */
    TSR_TSM_LAMPS,         /* tsr_tsm_lamp */
    TSR_TSM_KINDS,
} tsr_tsm_kind;

/* Their tags, four letters each, in that order. */
#define TSR_TSM_TAGS                   \
    "INFOIMAGTEXRMATLMESHXFRMDRAWDATA" \
    "LINRTANGGLASSTRKVARISWAPROOTNODEVALSMOVEJOINDEFMANIMCHANCAMSLAMP"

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

typedef struct tsr_tsm_transmission {
    float share;
    float opacity; /* The material's alpha, before it was lowered to stand in for transmission. */
    tsr_tsm_map map;
} tsr_tsm_transmission;

/* A draw of points, or of lines between pairs of vertices. Its arrays are laid out as a mesh's. */
typedef struct tsr_tsm_stroke {
    uint64_t arrays;
    uint32_t vertex_count, attributes;
    uint32_t is_lines;
    uint32_t material, first_transform, instance_count;
    tsr_bounds bounds;
} tsr_tsm_stroke;

/* UTF-8 in DATA. The size counts a NUL at its end. */
typedef struct tsr_tsm_text {
    uint32_t offset, size;
} tsr_tsm_text;

typedef struct tsr_tsm_variant {
    tsr_tsm_text name;
    uint32_t first_swap, swap_count;
} tsr_tsm_variant;

typedef struct tsr_tsm_swap {
    uint32_t draw, mesh, material;
} tsr_tsm_swap;

/* A place that is fixed to a node. Only those that an animation moves are nodes. */
typedef struct tsr_tsm_anchor {
    uint32_t node;
    tsr_mat4 offset;
} tsr_tsm_anchor;

/* A node's values are a translation, a quaternion (x, y, z, w) and a scale. */
enum {
    TSR_TSM_TRANSLATION = 0,
    TSR_TSM_ROTATION = 3,
    TSR_TSM_SCALE = 7,
    TSR_TSM_NODE_VALUES = 10,
};

typedef struct tsr_tsm_move {
    uint32_t transform;
    tsr_tsm_anchor anchor;
} tsr_tsm_move;

/* A deformer's arrays: the bind pose, a joint and a weight for each influence, then each morph. */
enum {
    TSR_TSM_BIND_POSITIONS = 0,
    TSR_TSM_BIND_NORMALS = 3,
    TSR_TSM_BIND_TANGENTS = 6,
    TSR_TSM_BIND_ARRAYS = 9,
    TSR_TSM_MORPH_ARRAYS = 6, /* What it adds to the positions, then to the normals. */
};

typedef struct tsr_tsm_deformer {
    uint64_t arrays;
    uint32_t mesh;
    uint32_t is_flat; /* Its triangles share no vertices, and their normals are their own. */
    uint32_t first_joint, joint_count, influence_count;
    uint32_t first_weight, morph_count;
    uint32_t reserved;
} tsr_tsm_deformer;

static inline uint64_t tsr_tsm_deformer_arrays(const tsr_tsm_deformer *deformer)
{
    return TSR_TSM_BIND_ARRAYS + 2ULL * deformer->influence_count +
           (uint64_t)TSR_TSM_MORPH_ARRAYS * deformer->morph_count;
}

typedef struct tsr_tsm_animation {
    tsr_tsm_text name;
    uint32_t first_channel, channel_count;
    float seconds;
} tsr_tsm_animation;

typedef enum tsr_tsm_interpolation {
    TSR_TSM_STEP,
    TSR_TSM_LINEAR,
    TSR_TSM_CUBIC, /* Each key has a slope in, a value and a slope out. */
} tsr_tsm_interpolation;

typedef struct tsr_tsm_channel {
    uint64_t times, keys;
    uint32_t key_count, interpolation;
    uint32_t first_value, width; /* The values that it drives. */
} tsr_tsm_channel;

typedef struct tsr_tsm_camera {
    tsr_tsm_text name;
    tsr_tsm_anchor anchor;
    float fov, half_height; /* One is zero. */
} tsr_tsm_camera;

typedef struct tsr_tsm_lamp {
    tsr_tsm_anchor anchor;
    uint32_t is_directional;
    tsr_vec3 light;
    float range, inner_angle, outer_angle; /* No range: endless. No outer angle: no cone. */
} tsr_tsm_lamp;

static inline uint32_t tsr_tsm_record_size(tsr_tsm_kind kind)
{
    static const uint32_t sizes[TSR_TSM_KINDS] = {
        sizeof(tsr_tsm_info),
        sizeof(tsr_tsm_image),
        sizeof(tsr_tsm_texture),
        sizeof(tsr_tsm_material),
        sizeof(tsr_tsm_mesh),
        sizeof(tsr_mat4),
        sizeof(tsr_tsm_draw),
        sizeof(uint32_t),
        sizeof(uint64_t),
        sizeof(uint64_t),
        sizeof(tsr_tsm_transmission),
        sizeof(tsr_tsm_stroke),
        sizeof(tsr_tsm_variant),
        sizeof(tsr_tsm_swap),
        sizeof(tsr_mat4),
        sizeof(tsr_tsm_anchor),
        sizeof(float),
        sizeof(tsr_tsm_move),
        sizeof(tsr_tsm_anchor),
        sizeof(tsr_tsm_deformer),
        sizeof(tsr_tsm_animation),
        sizeof(tsr_tsm_channel),
        sizeof(tsr_tsm_camera),
        sizeof(tsr_tsm_lamp),
    };
    return sizes[kind];
}

#ifdef __cplusplus
}
#endif

#endif
