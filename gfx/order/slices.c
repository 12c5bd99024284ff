/*
 * Cuts a group of triangles that may cross into slabs of depth, each about as thick as the k-buffer
 * is deep. A triangle is drawn only in the slabs that it reaches. Without this, each round of the
 * k-buffer would draw the whole group, and n layers would cost n squared.
 */
#include "places.h"

#define SLICE_LAYERS 4
#define MOST_NEW_TRIANGLES 512 /* Small ones can pile up deep on a few pixels. */

void order_begin_slices(order_stage *order, uint32_t first, uint32_t end)
{
    sort_by_farthest(order, first, end);
    order->slice_first = order->slice_next = first;
    order->slice_end = end;
    order->slice_far = order->slab.far;
}

/* Takes in the next few layers' worth of triangles, and returns where the one after them begins. */
static uint64_t advance(order_stage *order)
{
    uint32_t pixels = 0, regions = 0;
    for (uint32_t taken = 0; order->slice_next < order->slice_end; order->slice_next++, taken++) {
        const depth_extent *extent = &order->extents[order->places[order->slice_next]];
        const bool full = taken >= MOST_NEW_TRIANGLES ||
                          pixels > SLICE_LAYERS * REGION_SIZE * REGION_SIZE * count_bits(regions);
        if (full && extent->farthest < order->slice_far)
            return extent->farthest;
        pixels += extent->pixels;
        regions |= extent->regions;
    }
    return order->slab.near;
}

bool order_has_slices(const order_stage *order)
{
    return order->slice_far != order->slab.near;
}

ordered_triangles order_next_slice(order_stage *order)
{
    ordered_triangles slice = {order->slice_keys, .flags = order->slice_flags};
    slice.slab = (depth_slab){advance(order), order->slice_far};
    order->slice_far = slice.slab.near;

    for (uint32_t i = order->slice_first; i < order->slice_next; i++) {
        const depth_extent *extent = &order->extents[order->places[i]];
        if (extent->nearest > slice.slab.far) { /* It is finished. */
            order->slice_first += i == order->slice_first;
            continue;
        }
        order->slice_keys[slice.count] = key_at_distance(extent->nearest);
        order->slice_flags[slice.count++] = flags_of(extent, slice.slab);
        slice.regions |= extent->regions;
    }
    order->slice_keys[slice.count] = NO_KEY;
    order->slice_flags[slice.count] = STARTS_GROUP;
    return slice;
}
