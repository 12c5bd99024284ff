/* OpenGL programs, each compiled to do no more than one kind of material needs. */
#ifndef ISO_BENCH_GL_PROGRAM_H
#define ISO_BENCH_GL_PROGRAM_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <tessera/effects.h>

/* Texture units. The maps of a tsr_pbr come first. */
enum {
    UNIT_PACKED_MAP,
    UNIT_NORMAL_MAP,
    UNIT_OCCLUSION_MAP,
    UNIT_EMISSIVE_MAP,
    UNIT_IMAGE,
    UNIT_SHADOW_MAP,
    MAP_COUNT = UNIT_IMAGE,
};

/* What a draw needs of its shaders. Each is a constant of the same name in glsl.c. */
enum {
    USES_NORMALS = 1 << 0,
    USES_UVS = 1 << 1,
    USES_UVS2 = 1 << 2,
    USES_COLORS = 1 << 3,
    USES_TEXTURE = 1 << 4,
    USES_FACTOR = 1 << 5,
    USES_MASK = 1 << 6,
    USES_BACK = 1 << 7,
    USES_SHADOW = 1 << 8,
    USES_RECTANGLES = 1 << 9,
    USES_PBR = 1 << 10,
    USES_METAL = 1 << 11,
    USES_FULLY_ROUGH = 1 << 12,
    USES_EMISSIVE = 1 << 13,
    USES_PACKED_OCCLUSION = 1 << 14,
    USES_PACKED_MAP = 1 << 15,
    USES_NORMAL_MAP = 1 << 16,
    USES_OCCLUSION_MAP = 1 << 17,
    USES_EMISSIVE_MAP = 1 << 18,
    USES_TANGENTS = 1 << 19,
    USES_LIGHT_BLEND = 1 << 20, /* The target encodes its colours, after blending them. */

    /* A bit for each map, from these up: it is read at the second uvs, or it has a transform. */
    FIRST_ON_UV2 = 21,
    FIRST_MOVED = FIRST_ON_UV2 + MAP_COUNT,
};

typedef struct gl_program {
    GLuint name;

    /* Locations of uniforms. One that the program does not use is -1, which OpenGL ignores. */
    GLint camera, frame_size, factor, cutoff;
    GLint eye, linear_factor, metallic, roughness, normal_scale, occlusion_strength, emissive;
    GLint uv_transforms;
} gl_program;

/* All of the lighting but its eye is compiled in, so it must be the same in every call. */
const gl_program *gl_program_find(unsigned uses, const tsr_lighting *lighting);

#endif
