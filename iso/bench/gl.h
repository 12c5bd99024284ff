/* A model's meshes and materials as OpenGL objects, in the form that llvmpipe draws fastest. */
#ifndef ISO_BENCH_GL_H
#define ISO_BENCH_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <tessera/render.h>

/* What a draw needs of its shaders. Each combination is a program that does no more than that. */
enum {
    USES_LIGHT = 1,
    USES_TEXTURE = 2,
    USES_COLORS = 4,
    USES_FACTOR = 8,
    USES_MASK = 16,
    USES_BACK = 32,
    USES_COMBINATIONS = 64,
};

enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR,
};

typedef struct gl_material {
    const tsr_material *source;
    unsigned uses;
    GLuint program, texture;
    GLint camera, factor, cutoff; /* Locations of uniforms. */
} gl_material;

typedef struct gl_mesh {
    GLuint vertex_array;
    GLsizei index_count;
} gl_mesh;

gl_material gl_material_create(const tsr_draw *draw, bool lit);
void gl_material_bind(const gl_material *material, const tsr_mat4 *camera);

/* All the instances of a draw of meshlets, in world space, as one static buffer. */
gl_mesh gl_mesh_create(const tsr_draw *draw, const gl_material *material);

static inline bool gl_material_blends(const gl_material *material)
{
    return material->source->alpha_mode == TSR_ALPHA_BLEND;
}

#endif
