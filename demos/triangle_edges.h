/* The arithmetic that decides which pixels a triangle covers, written to be read and shown. */
#ifndef DEMOS_TRIANGLE_EDGES_H
#define DEMOS_TRIANGLE_EDGES_H

#include <tessera/surface.h>

#define SUBPIXELS 16

/* In subpixels, with y down. */
typedef struct point {
    int32_t x, y;
} point;

/* a x + b y + c: positive inside, zero on the edge, and twice the area that it spans with a point.
 */
typedef struct edge {
    int32_t a, b, c;
} edge;

/* For a triangle that goes anticlockwise on the screen. */
edge edge_between(point from, point to);

/* At the centre of a pixel. */
int32_t edge_at(edge line, int32_t x, int32_t y);

/* The fill rule: of two triangles that share an edge, just one owns the centres that lie on it. */
bool edge_is_top_or_left(edge line);

bool edge_admits(edge line, int32_t x, int32_t y);

bool edges_cover(const edge edges[3], int32_t x, int32_t y);

typedef enum tile_verdict {
    TILE_OUTSIDE_0, /* Of that edge. */
    TILE_OUTSIDE_1,
    TILE_OUTSIDE_2,
    TILE_PARTIAL, /* Its pixels have to be tested. */
    TILE_INSIDE,
} tile_verdict;

tile_verdict edges_test_tile(const edge edges[3], tsr_rect tile);

#endif
