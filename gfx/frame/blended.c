/*
 * Chooses how each blended triangle is drawn. The tile's triangles are sorted once, and drawn
 * forward wherever that order is proved to be every pixel's. Groups that may cross go through the
 * k-buffer. Both ways give the same bits, so the choice is only about speed.
 */
#include "blended.h"

#include "deferred.h"
#include "forward.h"
#include "packets.h"

static void draw_ordered(task_state *task, const ordered_triangles *triangles)
{
    uint32_t first = draw_forward(task, triangles, 0);
    while (first < triangles->count) {
        const uint32_t end = end_of_group(triangles, first);
        order_begin_slices(task->order, first, end);
        while (order_has_slices(task->order)) {
            const ordered_triangles slice = order_next_slice(task->order);
            blend_slice(task, &slice);
        }
        first = draw_forward(task, triangles, end);
    }
}

void draw_blended(task_state *task, const bin_pool *pool, bin_totals totals)
{
    raster_end_opaque(task->raster);
    if (task->plan->pass->color.pixels)
        merge_begin_blending(task->merge);

    /* A fine mesh of glass is a few layers of small triangles, which deferred shading suits. */
    const bool mostly_small = totals.small_blended_triangles > totals.blended_triangles / 2;
    if (mostly_small && blend_if_shallow(task, pool))
        return;

    for (depth_slab remaining = WHOLE_DEPTH; remaining.near < remaining.far;) {
        raster_begin_lists(task->raster);
        order_begin(task->order, remaining);
        send_packets(task, pool, BLENDED_PACKETS, TO_ORDER);
        const ordered_triangles triangles = order_sort(task->order);
        if (triangles.slab.near == triangles.slab.far) {
            blend_packets(task, pool, remaining);
            return;
        }
        draw_ordered(task, &triangles);
        remaining.far = triangles.slab.near;
    }
}
