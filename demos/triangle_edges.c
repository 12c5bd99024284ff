#include "triangle_edges.h"

edge edge_between(point from, point to)
{
    int32_t a = to.y - from.y, b = from.x - to.x;
    return (edge){a, b, -(a * from.x + b * from.y)};
}

int32_t edge_at(edge line, int32_t x, int32_t y)
{
    return line.a * (x * SUBPIXELS + SUBPIXELS / 2) + line.b * (y * SUBPIXELS + SUBPIXELS / 2) +
           line.c;
}

/* The inside is to the right of a left edge, and straight below a top one. */
bool edge_is_top_or_left(edge line)
{
    return line.a > 0 || (line.a == 0 && line.b > 0);
}

bool edge_admits(edge line, int32_t x, int32_t y)
{
    int32_t value = edge_at(line, x, y);
    return value > 0 || (value == 0 && edge_is_top_or_left(line));
}

bool edges_cover(const edge edges[3], int32_t x, int32_t y)
{
    return edge_admits(edges[0], x, y) && edge_admits(edges[1], x, y) &&
           edge_admits(edges[2], x, y);
}

/* An edge function is linear, so its best and worst pixels are two opposite corners. */
tile_verdict edges_test_tile(const edge edges[3], tsr_rect tile)
{
    const int32_t xs[2] = {tile.x, tile.x + tile.width - 1},
                  ys[2] = {tile.y, tile.y + tile.height - 1};
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        bool right = edges[i].a > 0, down = edges[i].b > 0;
        if (!edge_admits(edges[i], xs[right], ys[down]))
            return TILE_OUTSIDE_0 + i;
        inside = inside && edge_admits(edges[i], xs[!right], ys[!down]);
    }
    return inside ? TILE_INSIDE : TILE_PARTIAL;
}
