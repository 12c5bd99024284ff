/* Turns clipped points and lines into polygons. */
#ifndef GL_PRIMITIVES_STROKES_H
#define GL_PRIMITIVES_STROKES_H

#include "vertex.h"

void tgl_emit_point(const tgl_vertex *point);

/* The stipple goes on from where the last line left it. */
void tgl_emit_line(const tgl_vertex ends[2]);

#endif
