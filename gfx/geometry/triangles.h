/*
 * Primitive assembly: loads snapped triangles one to a lane, and finds their facing, the pixels
 * that they reach, and their depth. Binning, the rasterizer and the reference renderer all use
 * these, so that they agree on which triangles exist.
 */
#ifndef GFX_GEOMETRY_TRIANGLES_H
#define GFX_GEOMETRY_TRIANGLES_H

#include "geometry.h"

typedef struct triangle_lanes {
    int corner_count;
    tsr_vf x[MOST_CORNERS], y[MOST_CORNERS], z[3], inverse_w[3];
    tsr_vf area;   /* Twice the signed area, in square subpixels. Its sign is exact. */
    tsr_vm unsafe; /* Must go through cluster_clip. The other fields mean nothing. */
    tsr_vm drawn;  /* Safe, with an area, and facing a way that the material shows. */
} triangle_lanes;

typedef struct box_lanes {
    tsr_vf left, top, right, bottom;
} box_lanes;

typedef struct plane_lanes {
    tsr_vf dx, dy, origin;
} plane_lanes;

TSR_INLINE tsr_vf lowest_of(const tsr_vf v[3])
{
    return tsr_vf_min(tsr_vf_min(v[0], v[1]), v[2]);
}

TSR_INLINE tsr_vf highest_of(const tsr_vf v[3])
{
    return tsr_vf_max(tsr_vf_max(v[0], v[1]), v[2]);
}

/*
 * The products need 46 bits. Floats hold small ones exactly, and show when the difference is huge.
 * In between, wrapping 32-bit arithmetic gives the exact difference.
 */
TSR_INLINE tsr_vf signed_area(const tsr_vf x[3], const tsr_vf y[3])
{
    tsr_vf x1 = x[1] - x[0], y1 = y[1] - y[0];
    tsr_vf x2 = x[2] - x[0], y2 = y[2] - y[0];
    tsr_vf p = x1 * y2, q = x2 * y1;
    tsr_vf largest = tsr_vf_max(tsr_vf_abs(p), tsr_vf_abs(q));
    if (!tsr_any(tsr_vf_less_equal(tsr_vf_splat(0x1p24f), largest)))
        return p - q;
    tsr_vi wrapped =
        tsr_round_to_vi(x1) * tsr_round_to_vi(y2) - tsr_round_to_vi(x2) * tsr_round_to_vi(y1);
    return tsr_vf_select(tsr_vf_less(tsr_vf_abs(p - q), tsr_vf_splat(0x1p30f)), tsr_to_vf(wrapped),
                         p - q);
}

/* A vector of the triangles, from number `first`. */
TSR_INLINE triangle_lanes assemble(const screen_triangles *triangles, uint32_t first)
{
    tsr_vm real = lanes_below(first, triangles->count);
    triangle_lanes t;
    TSR_UNROLL
    for (int i = 0; i < 3; i++) {
        tsr_vf row[4];
        tsr_table_load(triangles->vertices->table, triangles->corners + first, i, row);
        t.x[i] = row[SCREEN_X];
        t.y[i] = row[SCREEN_Y];
        t.z[i] = row[SCREEN_Z];
        t.inverse_w[i] = row[SCREEN_INVERSE_W];
    }
    /* Snapping the fourth corner on its own would bend it out of the others' planes. */
    t.corner_count = (int)triangles->corner_count;
    t.x[3] = t.x[2] + (t.x[0] - t.x[1]);
    t.y[3] = t.y[2] + (t.y[0] - t.y[1]);
    t.area = signed_area(t.x, t.y);
    t.unsafe = real & tsr_vf_equal(lowest_of(t.x), tsr_vf_splat(UNSAFE_X));
    tsr_vf shown = triangles->double_sided ? tsr_vf_abs(t.area) : t.area * triangles->shown_sign;
    t.drawn = real & tsr_vf_less(tsr_vf_splat(0), shown) & ~t.unsafe;
    return t;
}

/* In subpixels. */
TSR_INLINE box_lanes corner_box(const triangle_lanes *t)
{
    const box_lanes three = {lowest_of(t->x), lowest_of(t->y), highest_of(t->x), highest_of(t->y)};
    if (t->corner_count == 3)
        return three;
    return (box_lanes){tsr_vf_min(three.left, t->x[3]), tsr_vf_min(three.top, t->y[3]),
                       tsr_vf_max(three.right, t->x[3]), tsr_vf_max(three.bottom, t->y[3])};
}

TSR_INLINE tsr_vf area_in_pixels(const triangle_lanes *t)
{
    return tsr_vf_abs(t->area) * ((t->corner_count == 3 ? 0.5f : 1.0f) / SUBPIXELS / SUBPIXELS);
}

/* What pixel_box needs, made once before a loop. */
typedef struct pixel_window {
    box_lanes within;
    tsr_vf inward;
} pixel_window;

TSR_INLINE pixel_window window_of(const pass_plan *plan, box within)
{
    /* Just under half a pixel turns rounding to the nearest into rounding up or down. */
    return (pixel_window){{tsr_vf_splat((float)within.left), tsr_vf_splat((float)within.top),
                           tsr_vf_splat((float)within.right), tsr_vf_splat((float)within.bottom)},
                          tsr_vf_splat(SUBPIXELS / 2.0f - 0.5f - (float)plan->sample_reach)};
}

/* From subpixels to the nearest whole pixel. */
TSR_INLINE tsr_vf to_pixel(tsr_vf subpixels)
{
    return tsr_vf_nearest(subpixels * (1.0f / SUBPIXELS));
}

/* The window's pixels that have a sample inside the triangle's bounding box. */
TSR_INLINE box_lanes pixel_box(const triangle_lanes *t, const pixel_window *window)
{
    const box_lanes own = corner_box(t);
    return (box_lanes){
        tsr_vf_max(to_pixel(own.left + window->inward), window->within.left),
        tsr_vf_max(to_pixel(own.top + window->inward), window->within.top),
        tsr_vf_min(to_pixel(own.right - window->inward), window->within.right),
        tsr_vf_min(to_pixel(own.bottom - window->inward), window->within.bottom),
    };
}

TSR_INLINE tsr_vm has_pixels(box_lanes pixels)
{
    return tsr_vf_less_equal(pixels.left, pixels.right) &
           tsr_vf_less_equal(pixels.top, pixels.bottom);
}

/*
 * The plane through a value at each corner, per pixel, from the point (x, y) in subpixels. Callers
 * take that point from the 64-pixel grid of cells, never from a tile or band, so that how the frame
 * is divided changes no rounding.
 */
TSR_INLINE plane_lanes fit_plane(const triangle_lanes *t, const tsr_vf value[3], int32_t x,
                                 int32_t y)
{
    tsr_vf per_area = (float)SUBPIXELS / t->area;
    tsr_vf to_1 = (value[1] - value[0]) * per_area;
    tsr_vf to_2 = (value[2] - value[0]) * per_area;
    plane_lanes plane;
    plane.dx = to_1 * (t->y[2] - t->y[0]) - to_2 * (t->y[1] - t->y[0]);
    plane.dy = to_2 * (t->x[1] - t->x[0]) - to_1 * (t->x[2] - t->x[0]);
    plane.origin = value[0] + (plane.dx * ((float)x - t->x[0]) + plane.dy * ((float)y - t->y[0])) *
                                  (1.0f / SUBPIXELS);
    return plane;
}

/* The pipeline's polygon offset. A step is a few roundings of the depth's plane. */
TSR_INLINE void offset_depth(triangle_lanes *t, const tsr_pipeline *pipeline)
{
    const plane_lanes plane = fit_plane(t, t->z, 0, 0);
    const tsr_vf slope = tsr_vf_max(tsr_vf_abs(plane.dx), tsr_vf_abs(plane.dy));
    const tsr_vf offset = slope * pipeline->offset_slopes + pipeline->offset_steps * 0x1p-22f;
    TSR_UNROLL
    for (int i = 0; i < 3; i++)
        t->z[i] = tsr_vf_clamp(t->z[i] + offset, 0, FAR_DEPTH);
}

/* Never nearer than the nearest corner, which is what lets hierarchical depth trust that corner. */
TSR_INLINE tsr_vf depth_at(plane_lanes plane, tsr_vf nearest, tsr_vf x, tsr_vf y)
{
    return tsr_vf_max(plane.dx * x + plane.origin + plane.dy * y, nearest);
}

#endif
