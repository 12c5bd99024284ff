/* Sends polygons whose vertices are lit and transformed already on to the batch. */
#ifndef GL_PRIMITIVES_EMIT_H
#define GL_PRIMITIVES_EMIT_H

#include "vertex.h"

bool tgl_create_emitter(void);

/* A convex one. `shapes` has one for each corner if the origin is a smooth stroke. */
void tgl_emit(tgl_origin origin, const tgl_vertex *corners, uint32_t count, const float4 *shapes);

/* From x0, y0 to x1, y1 in the window, with the raster position's values, some replaced. */
typedef struct tgl_patch {
    float x0, y0, x1, y1, depth;
    float4 color;
    bool shows_image; /* The first unit's coordinates run from 0 to 1 across it. */
} tgl_patch;

void tgl_emit_patch(const tgl_patch *patch);

/*
 * Must follow the last before the settings change. With a `restyle`, which may alter a copy of the
 * current style, there must be no more than a few polygons.
 */
typedef void tgl_restyle(tgl_style *style, const void *argument);
void tgl_end_emitting(tgl_restyle *restyle, const void *argument);

#endif
