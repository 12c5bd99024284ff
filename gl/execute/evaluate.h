/* Evaluators: vertices that are found on Bézier curves and surfaces. */
#ifndef GL_EXECUTE_EVALUATE_H
#define GL_EXECUTE_EVALUATE_H

#include "../state/context.h"

enum {
    COLOR_MAP,
    INDEX_MAP,
    NORMAL_MAP,
    TEXCOORD_MAP,
    VERTEX_MAP = TEXCOORD_MAP + 4
};

/* The components of each map's points, and the one point that it has at first. */
extern const uint8_t tgl_map_sizes[MAPS];
float4 tgl_first_point(uint32_t map);

/* Gives one vertex, from the enabled maps of one parameter or of two. */
void tgl_evaluate(uint32_t dimensions, float u, float v);

#endif
