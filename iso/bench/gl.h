/* A model's meshes and materials as OpenGL objects, in the form that llvmpipe draws fastest. */
#ifndef ISO_BENCH_GL_H
#define ISO_BENCH_GL_H

#include "gl_program.h"

enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_UV2,
    ATTRIBUTE_TANGENT,
};

typedef struct gl_material {
    const tsr_material *source;
    unsigned uses;
    const gl_program *program;
    GLuint textures[UNIT_SHADOW_MAP]; /* By unit. 0: none. */
} gl_material;

typedef struct gl_mesh {
    GLuint vertex_array;
    GLenum mode;
    GLsizei index_count;
} gl_mesh;

/* What all the draws of a pass share. */
typedef struct gl_view {
    tsr_mat4 camera;
    tsr_vec3 eye;
    GLsizei width, height;
    bool double_sided;
} gl_view;

/* The shaders that a draw needs in the picture, and in the shadow map. */
unsigned gl_material_uses(const tsr_draw *draw, tsr_shading *shading, bool shadows);
unsigned gl_material_caster_uses(const tsr_draw *draw);

gl_material gl_material_create(const tsr_draw *draw, unsigned uses, const tsr_lighting *lighting);
void gl_material_bind(const gl_material *material, const gl_view *view);

/* All the instances of a draw of meshlets or unindexed strokes, in world space, in one buffer. */
gl_mesh gl_mesh_create(const tsr_draw *draw, const gl_material *material);

static inline bool gl_material_blends(const gl_material *material)
{
    return material->source->alpha_mode == TSR_ALPHA_BLEND;
}

#endif
