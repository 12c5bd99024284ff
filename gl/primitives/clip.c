#include "clip.h"

#define VIEW_PLANES 6

static uint32_t plane_count(const tgl_style *style)
{
    return VIEW_PLANES + style->pipeline.clip_plane_count;
}

/* Negative outside. */
static float distance_inside(const tgl_style *style, uint32_t plane, const tgl_vertex *vertex)
{
    const float4 p = vertex->values[POSITION];
    if (plane >= VIEW_PLANES)
        return dot4(style->clip_planes[plane - VIEW_PLANES], p);
    return plane % 2 ? p[3] - p[plane / 2] : p[3] + p[plane / 2];
}

/* A bit for each plane that it is outside. A NaN is outside all. */
static uint32_t planes_crossed(const tgl_style *style, const tgl_vertex *vertex)
{
    uint32_t crossed = 0;
    for (uint32_t plane = 0; plane < plane_count(style); plane++)
        crossed |= (uint32_t) !(distance_inside(style, plane, vertex) >= 0) << plane;
    return crossed;
}

bool tgl_clip_point(const tgl_style *style, const tgl_vertex *point)
{
    return !planes_crossed(style, point) && point->values[POSITION][3] > 0;
}

bool tgl_clip_line(const tgl_style *style, tgl_vertex ends[2])
{
    FOR_EACH_BIT(plane, planes_crossed(style, &ends[0]) | planes_crossed(style, &ends[1])) {
        const float a = distance_inside(style, plane, &ends[0]),
                    b = distance_inside(style, plane, &ends[1]);
        if (a >= 0 && b >= 0)
            continue;
        if (!(a * b < 0))
            return false;
        ends[a >= 0] = mix_vertices(&ends[0], &ends[1], a / (a - b));
    }
    return ends[0].values[POSITION][3] > 0 && ends[1].values[POSITION][3] > 0;
}

/* Both polygons along an edge go from its inner end, so they find the same corner. */
static void cut(const tgl_style *style, uint32_t plane, tgl_polygon *polygon)
{
    const tgl_polygon whole = *polygon;
    polygon->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        const tgl_vertex *from = &whole.corners[i], *to = &whole.corners[(i + 1) % whole.count];
        const float a = distance_inside(style, plane, from), b = distance_inside(style, plane, to);
        if (a >= 0 && polygon->count < MOST_CORNERS)
            polygon->corners[polygon->count++] = *from;
        if (((a >= 0 && b < 0) || (a < 0 && b >= 0)) && polygon->count < MOST_CORNERS) {
            tgl_vertex *added = &polygon->corners[polygon->count++];
            *added =
                a >= 0 ? mix_vertices(from, to, a / (a - b)) : mix_vertices(to, from, b / (b - a));

            /* The edge along a program's plane is outlined, and that along the view's is not. */
            added->values[EDGE_FLAG][0] =
                a >= 0 ? (float)(plane >= VIEW_PLANES) : from->values[EDGE_FLAG][0];
        }
    }
}

bool tgl_clip_polygon(const tgl_style *style, tgl_polygon *polygon)
{
    uint32_t by_any = 0, by_all = UINT32_MAX;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const uint32_t crossed = planes_crossed(style, &polygon->corners[i]);
        by_any |= crossed;
        by_all &= crossed;
    }
    if (by_all)
        return false;
    FOR_EACH_BIT(plane, by_any)
        cut(style, plane, polygon);
    for (uint32_t i = 0; i < polygon->count; i++) {
        if (!(polygon->corners[i].values[POSITION][3] > 0))
            return false;
    }
    return polygon->count >= 3;
}
