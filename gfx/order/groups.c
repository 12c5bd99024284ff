/*
 * Sorts the triangles by their depth at the middle of the tile, and finds the places where all
 * before lie wholly behind all after. Two tests can prove that. The ranges of depth may be apart.
 * Or the planes may be in that order at all four corners of the tile, and so everywhere in it,
 * which is what parts sprites that are parallel but tilted.
 */
#include "places.h"

static float sorting_depth(const depth_extent *extent)
{
    const float own = depth_at_distance(extent->nearest) + depth_at_distance(extent->farthest);
    const float twice = extent->short_slope ? own : extent->corners[0] + extent->corners[3];
    return MAX(0.5f * twice, 0.0f);
}

/* The farthest that some places reach. */
typedef struct far_bound {
    float corners[4];
    uint64_t distance;
} far_bound;

/* Bounds are kept for each stretch of this many places, and for each place of only one stretch. */
#define STRETCH 64

/* later[i] becomes the bound over place first + i and all after it. `beyond` is that of `end`. */
static far_bound bound_places(const order_stage *order, uint32_t first, uint32_t end,
                              far_bound beyond, far_bound later[STRETCH])
{
    for (uint32_t i = end; i-- > first;) {
        const depth_extent *extent = &order->extents[order->places[i]];
        TSR_UNROLL
        for (int k = 0; k < 4; k++)
            beyond.corners[k] = MAX(beyond.corners[k], extent->corners[k] + extent->error);
        beyond.distance = MAX(beyond.distance, extent->farthest);
        later[i - first] = beyond;
    }
    return beyond;
}

ordered_triangles order_sort(order_stage *order)
{
    const uint32_t count = order->slab.near < order->slab.far ? order->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const depth_extent *extent = &order->extents[i];
        order->places[i] = (uint16_t)i;
        order->sort_values[i] =
            distance_of(sorting_depth(extent), key_at_distance(extent->nearest));
    }
    order->count = count;
    sort_places(order, 0, count);

    const float lowest = -__builtin_inff();
    far_bound beyond[MOST_ORDERED / STRETCH], later[STRETCH];
    far_bound bound = {{lowest, lowest, lowest, lowest}, 0};
    for (uint32_t stretch = divide_up(count, STRETCH); stretch-- > 0;) {
        beyond[stretch] = bound;
        bound = bound_places(order, stretch * STRETCH, MIN((stretch + 1) * STRETCH, count), bound,
                             later);
    }

    /* The nearest that any earlier place comes. */
    float corners[4] = {__builtin_inff(), __builtin_inff(), __builtin_inff(), __builtin_inff()};
    uint64_t nearest = UINT64_MAX;
    uint32_t regions = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && i % STRETCH == 0)
            bound_places(order, i, MIN(i + STRETCH, count), beyond[i / STRETCH], later);
        const depth_extent *extent = &order->extents[order->places[i]];
        bool planes_apart = true;
        TSR_UNROLL
        for (int k = 0; k < 4; k++) {
            planes_apart &= corners[k] > later[i % STRETCH].corners[k];
            corners[k] = MIN(corners[k], extent->corners[k] - extent->error);
        }
        const bool apart = planes_apart | (nearest > later[i % STRETCH].distance);
        nearest = MIN(nearest, extent->nearest);
        regions |= extent->regions;
        order->keys[i] = key_at_distance(extent->nearest);
        order->flags[i] = flags_of(extent, order->slab) | (apart ? STARTS_GROUP : 0);
    }
    order->keys[count] = NO_KEY;
    order->flags[count] = STARTS_GROUP;
    return (ordered_triangles){order->keys, order->flags, count, regions, order->slab};
}
