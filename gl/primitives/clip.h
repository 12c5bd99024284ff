/* Clipping against the view and the program's own planes. */
#ifndef GL_PRIMITIVES_CLIP_H
#define GL_PRIMITIVES_CLIP_H

#include "vertex.h"

/* Each plane can add one to a triangle's. */
#define MOST_CORNERS (3 + 6 + CLIP_PLANES)

/* A corner's edge flag is for the edge to the next. */
typedef struct tgl_polygon {
    uint32_t count;
    tgl_vertex corners[MOST_CORNERS];
} tgl_polygon;

/* Each returns whether anything is left. */
bool tgl_clip_point(const tgl_style *style, const tgl_vertex *point);
bool tgl_clip_line(const tgl_style *style, tgl_vertex ends[2]);
bool tgl_clip_polygon(const tgl_style *style, tgl_polygon *polygon);

#endif
