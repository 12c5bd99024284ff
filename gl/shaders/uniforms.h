/*
 * What the shaders read. OpenGL's state goes on changing while draws wait in the batch, so each
 * draw points to a copy, in which the choices that are the same for all its vertices are already
 * made.
 */
#ifndef GL_SHADERS_UNIFORMS_H
#define GL_SHADERS_UNIFORMS_H

#include "../base/base.h"

#define TEXTURE_UNITS 2
#define TEXTURE_LEVELS 13
#define MOST_TEXTURE_SIZE (1 << (TEXTURE_LEVELS - 1))
#define MOST_VOLUME_SIZE 512
#define LIGHTS 8

enum {
    FRONT,
    BACK,
    SIDES
};
enum {
    AMBIENT,
    DIFFUSE,
    SPECULAR,
    EMISSION,
    SHININESS,
    MATERIAL_PARTS
};

/* Whatever can change from one vertex to the next. Each has four components. */
enum {
    POSITION,
    NORMAL,
    COLOR,
    SECONDARY_COLOR,
    FOG_COORD,
    TEXCOORD,
    EDGE_FLAG = TEXCOORD + TEXTURE_UNITS,
    MATERIAL,
    ATTRIBUTES = MATERIAL + SIDES * MATERIAL_PARTS,

    /* Of a smooth line or point: x and y from its middle, then where each has faded, in pixels. */
    SHAPE = MATERIAL,
};

#define MATERIAL_OF(side, part) (MATERIAL + (side)*MATERIAL_PARTS + (part))

/* What an attribute has for the components that were not given. */
#define DEFAULT_COMPONENTS ((float4){0, 0, 0, 1})

/*
 * Byte 3 of a meshlet's primitive word, which the renderer ignores. Its lowest three bits say that
 * the edge from that corner to the next is on the outline of the program's polygon.
 */
enum {
    ALL_EDGES = 7 << 24,
    HEEDS_EDGE_FLAGS = 8 << 24,
    RESTARTS_STIPPLE = 16 << 24,
};

/*
 * Up to a few thousand primitives of one kind, in meshlets. A primitive's first corner is the one
 * that colours it when shading is flat, so a line is stored from its end to its start.
 */
typedef struct tgl_mesh {
    tsr_mesh view; /* The renderer's. It has only the positions, and an index list for strokes. */
    tsr_primitive primitive;
    const tsr_meshlet *meshlets;
    const uint32_t *words;
    uint32_t meshlet_count;

    uint32_t streamed; /* A bit for each attribute that has a stream. The others are constant. */
    const float *streams[ATTRIBUTES];
    uint8_t sizes[ATTRIBUTES]; /* Components in the stream, each an array of its own. */
    uint32_t stream_length;
} tgl_mesh;

/* ---- Lighting, in eye space ---- */

typedef struct tgl_light {
    float4 ambient, diffuse, specular;
    bool is_local, is_spot;
    tsr_vec3 position; /* Or the unit vector toward a distant light. */
    tsr_vec3 spot_direction;
    float spot_exponent, spot_cosine;
    float attenuation[3];
} tgl_light;

typedef struct tgl_lighting {
    float4 ambient;
    bool has_local_viewer, is_two_sided;
    uint8_t sources[SIDES][MATERIAL_PARTS]; /* An attribute: the material's own, or the colour. */
    uint32_t light_count;
    tgl_light lights[LIGHTS];
} tgl_lighting;

/* ---- Texturing ---- */

typedef struct tgl_sampling {
    GLenum min_filter, mag_filter, wrap[3];
    float4 border_color;
    float min_lod, max_lod, lod_bias, priority;
    GLint base_level, max_level;
    GLenum depth_mode, compare_mode, compare_test;
    GLint generates_levels;
} tgl_sampling;

/*
 * A complete texture. Texels are 0xAARRGGBB, or a depth's bits. One that has only alpha is white,
 * so that multiplying by it is right. A cube's faces lie as the slices of a volume would.
 */
typedef struct tgl_sampler {
    GLenum target, format;
    tgl_sampling sampling;
    bool holds_depths; /* Then `format` is what they are read as. */
    const uint32_t *texels;
    uint32_t border; /* The border colour, as a texel. */
    int32_t level_count, borders[3];
    int32_t sizes[3][TEXTURE_LEVELS], offsets[TEXTURE_LEVELS];

    bool is_plain; /* The renderer's own quicker sampler gives the same, from this: */
    tsr_texture plain;
} tgl_sampler;

/* The half of a texture environment that makes red, green and blue, or the half for alpha. */
typedef struct tgl_combiner {
    GLenum function, sources[3], operands[3];
    float scale;
} tgl_combiner;

/* An enabled texture unit. Each of the older environment modes is given as its two combiners. */
typedef struct tgl_stage {
    uint32_t unit;
    const tgl_sampler *sampler;
    float lod_bias;
    tgl_combiner rgb, alpha;
    float4 constant;
} tgl_stage;

/* How a unit's coordinates come about. */
typedef struct tgl_mapping {
    GLenum modes[4]; /* 0: the vertex's own. */
    float4 planes[4];
    bool generates, transforms;
    tsr_mat4 matrix;
} tgl_mapping;

typedef struct tgl_fog {
    GLenum mode, source;
    float4 color;
    float density, start, end;
} tgl_fog;

/* ---- All of it ---- */

/* Shared by the draws between two changes of state. */
typedef struct tgl_shading {
    bool is_lit, normalizes, adds_secondary, has_fog, has_stipple;
    tgl_lighting lighting;
    tgl_fog fog;
    uint32_t stipple[32]; /* Rows from the top of the surface, with the leftmost pixel highest. */

    tgl_mapping mappings[TEXTURE_UNITS];
    uint32_t stage_count;
    tgl_stage stages[TEXTURE_UNITS];

    /* The stages only multiply the colour by plain textures, once some of it has been made white.
     */
    bool only_multiplies, whitens_rgb, whitens_alpha;
} tgl_shading;

/* Where a draw's triangles come from. After the first, their vertices are lit and transformed. */
typedef enum tgl_origin {
    FROM_PROGRAM,
    FROM_POLYGON,
    FROM_STROKE,
    FROM_SMOOTH_LINE,
    FROM_SMOOTH_POINT,
    FROM_PIXELS,
} tgl_origin;

/* One draw's own. */
typedef struct tgl_uniforms {
    const tgl_shading *shading;
    tgl_origin origin;
    bool is_two_sided, is_stippled;
    tsr_mat4 modelview, normal_matrix;
    float4 constants[ATTRIBUTES];
} tgl_uniforms;

/* The quickest shader that can draw it. */
const tsr_shader *tgl_choose_shader(const tgl_uniforms *uniforms, const tgl_mesh *mesh);

#endif
