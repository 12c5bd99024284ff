/* From a mesh and a style to one of the renderer's draws. */
#ifndef GL_BATCH_DRAW_H
#define GL_BATCH_DRAW_H

#include "style.h"

/*
 * Lines and points often lie exactly between pixels. They are moved by this many pixels right and
 * up, so that OpenGL's rule decides which they get, and never rounding.
 */
#define LINE_NUDGE (-1.0f / 128)
#define POINT_NUDGE (1.0f / 128)

/* A width or a size that is not smoothed. */
static inline float whole_pixels(float size)
{
    return tsr_floor(clamp(size, 1, MOST_STROKE_SIZE) + 0.5f);
}

/* With the current matrices and attributes. Both arguments must last as long as the batch. */
void tgl_draw(const tgl_mesh *mesh, const tgl_style *style, tgl_origin origin);

/* What the shaders would be given for the program's own vertices. */
void tgl_describe_uniforms(tgl_uniforms *uniforms, const tgl_shading *shading);

#endif
