/*
 * This folder takes primitives one at a time, on the caller's CPU. That is for what the renderer
 * has no stage for: feedback, selection, outlined polygons, and stippled, smooth or scaled strokes.
 */
#ifndef GL_PRIMITIVES_VERTEX_H
#define GL_PRIMITIVES_VERTEX_H

#include "../batch/draw.h"

/* A vertex after lighting has the attributes up to its edge flag, with the position in clip space.
 */
enum {
    BACK_COLOR = MATERIAL,
    BACK_SECONDARY_COLOR,
    VERTEX_VALUES
};

/* Its fog coordinate is followed by its distance from the eye. */
#define EYE_DISTANCE 1

typedef struct tgl_vertex {
    float4 values[VERTEX_VALUES];
} tgl_vertex;

/* The shaders, made ready to run on single vertices. It needs nothing of the batch afterward. */
typedef struct tgl_vertex_stage {
    tgl_style style;
    tgl_uniforms uniforms; /* Its constants are the next vertex's attributes. */
    tsr_mat4 to_clip;
} tgl_vertex_stage;

/* With the current settings and attributes. False: there is no memory. */
bool tgl_prepare_vertex_stage(tgl_vertex_stage *stage);
tgl_vertex tgl_shade_vertex(const tgl_vertex_stage *stage);

static inline tgl_vertex mix_vertices(const tgl_vertex *a, const tgl_vertex *b, float share_of_b)
{
    tgl_vertex mixed;
    for (size_t i = 0; i < VERTEX_VALUES; i++)
        mixed.values[i] = a->values[i] + (b->values[i] - a->values[i]) * share_of_b;
    return mixed;
}

/* x, y and depth in the window, and the w of clip space. */
static inline float4 window_position(const tgl_vertex *vertex)
{
    const GLint *rect = gl->state.viewport.rect;
    const float *range = gl->state.viewport.depth_range;
    const float4 clip = vertex->values[POSITION], share = clip / clip[3] * 0.5f + 0.5f;
    return (float4){(float)rect[0] + share[0] * (float)rect[2],
                    (float)rect[1] + share[1] * (float)rect[3],
                    range[0] + share[2] * (range[1] - range[0]), clip[3]};
}

#endif
