/*
 * Sutherland-Hodgman clipping. It receives a triangle with a vertex outside a clip plane or
 * the guard band, cuts it by one plane after another, and gives the polygon that is left as
 * a fan. Only positions are clipped, because planes.c interpolates varyings from the whole
 * triangle. Clipping is rare, so it is scalar and in doubles.
 */
#include "corners.h"
#include "geometry.h"
#include "precise.h"

/* The near plane and the guard band. A pipeline adds the far plane, and then its own. */
#define USUAL_PLANES 5
#define MOST_CLIPPED_CORNERS (MOST_CORNERS + USUAL_PLANES + 1 + TSR_MAX_CLIP_PLANES)

/* A little outside the guard band, which keeps every safe vertex well inside. */
#define CLIP_LIMIT (GUARD_BAND + 64.0 * SUBPIXELS)

typedef struct clip_corner {
    double x, y, z, w; /* x and y are subpixels times w. */
    int32_t vertex;    /* Which of the cluster's it is, if it is safe. Otherwise -1. */
} clip_corner;

/* Factors of a corner's x, y, z and w, whose sum is positive inside. */
typedef struct clip_plane {
    double x, y, z, w;
} clip_plane;

static clip_plane plane_number(const cluster_cursor *cluster, uint32_t number)
{
    static const clip_plane fixed[USUAL_PLANES + 1] = {
        {0, 0, 1, 1},          {1, 0, 0, CLIP_LIMIT},  {-1, 0, 0, CLIP_LIMIT},
        {0, 1, 0, CLIP_LIMIT}, {0, -1, 0, CLIP_LIMIT}, {0, 0, -1, 1}};
    if (number <= USUAL_PLANES)
        return fixed[number];
    const pass_plan *plan = cluster->plan;
    const float *own = cluster->clip_planes[number - USUAL_PLANES - 1];
    const double x = (double)own[0] / plan->scale_x, y = (double)own[1] / plan->scale_y;
    return (clip_plane){x, y, own[2], own[3] - x * plan->offset_x - y * plan->offset_y};
}

static double distance_inside(const clip_corner *c, const clip_plane *plane)
{
    const double distance = plane->x * c->x + plane->y * c->y + plane->z * c->z + plane->w * c->w;
    /* A safe vertex is inside even if doubles disagree, since its other triangles are not clipped.
     */
    return c->vertex >= 0 ? MAX(distance, 0.0) : distance;
}

/* Always from the inside out, so that two triangles cut their shared edge at the same point. */
static clip_corner cut(const clip_corner *in, const clip_corner *out, const clip_plane *plane)
{
    double inside = distance_inside(in, plane);
    double t = inside / (inside - distance_inside(out, plane));
    return (clip_corner){in->x + (out->x - in->x) * t, in->y + (out->y - in->y) * t,
                         in->z + (out->z - in->z) * t, in->w + (out->w - in->w) * t, -1};
}

static uint32_t clip_to_plane(clip_corner *polygon, uint32_t count, const clip_plane *plane)
{
    uint32_t inside = 0;
    for (uint32_t i = 0; i < count; i++)
        inside |= (uint32_t)(distance_inside(&polygon[i], plane) >= 0) << i;
    if (inside == (1U << count) - 1)
        return count;

    /* Only rounding can make a polygon cross a plane more than twice. The excess is dropped. */
    clip_corner kept[2 * MOST_CLIPPED_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 == count ? 0 : i + 1;
        bool is_in = (inside >> i) & 1;
        if (is_in)
            kept[kept_count++] = polygon[i];
        if (is_in != ((inside >> next) & 1))
            kept[kept_count++] = cut(&polygon[is_in ? i : next], &polygon[is_in ? next : i], plane);
    }
    kept_count = MIN(kept_count, MOST_CLIPPED_CORNERS);
    copy_bytes(polygon, kept, kept_count * sizeof *kept);
    return kept_count;
}

static float snap(double subpixels)
{
    double limited = MIN(MAX(subpixels, -CLIP_LIMIT), CLIP_LIMIT);
    return (float)((limited + 0x1.8p52) - 0x1.8p52);
}

/* Returns the number of triangles in the fan. */
static uint32_t clip_to_fan(const cluster_cursor *cluster, uint32_t corners, screen_vertices *fan)
{
    const pass_plan *plan = cluster->plan;

    clip_corner polygon[MOST_CLIPPED_CORNERS];
    uint32_t count = cluster->corner_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = corner_of(corners, i);
        double clip[4];
        precise_position(cluster, v, clip);
        const double x = clip[0], y = clip[1], z = clip[2], w = clip[3];
        if (!__builtin_isfinite(x + y + z + w))
            return 0;
        polygon[i] = (clip_corner){
            x * plan->scale_x + w * plan->offset_x, y * plan->scale_y + w * plan->offset_y, z, w,
            screen_value(cluster, v, SCREEN_X) == UNSAFE_X ? -1 : (int32_t)v};
    }

    const uint32_t planes =
        USUAL_PLANES + (cluster->draw->pipeline ? 1 + cluster->pipeline->clip_plane_count : 0);
    for (uint32_t i = 0; i < planes && count >= 3; i++) {
        const clip_plane plane = plane_number(cluster, i);
        count = clip_to_plane(polygon, count, &plane);
    }
    if (count < 3)
        return 0;

    for (uint32_t i = 0; i < count; i++) {
        const clip_corner *c = &polygon[i];
        if (c->vertex < 0 && !(c->w > 0))
            return 0;
        const double depth = MIN(MAX(c->z / c->w * 0.5 + 0.5, 0.0), cluster->far_depth);
        const float projected[3] = {snap(c->x / c->w), snap(c->y / c->w),
                                    in_depth_range(cluster->pipeline, (float)depth)};
        /* A safe vertex stays exactly where an unclipped neighbour has it. */
        for (size_t k = SCREEN_X; k <= SCREEN_Z; k++)
            fan->table[tsr_table_index(i, k)] =
                c->vertex < 0 ? projected[k] : screen_value(cluster, (uint32_t)c->vertex, k);
    }
    return count - 2;
}

screen_triangles cluster_clip(cluster_cursor *cluster, uint32_t triangle)
{
    screen_triangles pieces = cluster_triangles(cluster);
    pieces.vertices = &cluster->fan;
    pieces.corners = tsr_fan_corners;
    pieces.count = clip_to_fan(cluster, cluster->selected[triangle], &cluster->fan);
    pieces.corner_count = 3;
    pieces.are_pieces = true;
    return pieces;
}
