/* The ordering stage's state for one task. Only files in order/ may include this. */
#ifndef GFX_ORDER_STATE_H
#define GFX_ORDER_STATE_H

#include "order.h"

#define MOST_ORDERED 1792

/* Where a triangle's fragments in the tile can lie. */
typedef struct depth_extent {
    uint64_t nearest, farthest; /* Distances. */

    /* Its depth plane at the tile's corners. No fragment's depth is more than `error` off it. */
    float corners[4];
    float error;

    uint16_t regions;
    uint16_t pixels : 14; /* Roughly how many it covers. */
    bool short_slope : 1; /* Then its plane says little of it far away. */
    bool clipped : 1;
} depth_extent;

struct order_stage {
    stage_context context;
    depth_slab slab;
    uint32_t count;
    depth_extent extents[MOST_ORDERED];

    /* `places` has the extents' indices in order, and `keys` and `flags` go with it. */
    uint16_t places[MOST_ORDERED];
    int32_t keys[MOST_ORDERED + 16];
    uint8_t flags[MOST_ORDERED + 1];

    /* slices.c: the places that are still in play. */
    uint32_t slice_first, slice_next, slice_end;
    uint64_t slice_far;

    /* Sorting is over before a slice is given out. */
    union {
        struct {
            uint64_t sort_values[MOST_ORDERED]; /* By extent. */
            uint16_t sort_room[MOST_ORDERED];
        };
        struct {
            int32_t slice_keys[MOST_ORDERED + 16];
            uint8_t slice_flags[MOST_ORDERED + 1];
        };
    };
};

static inline uint8_t flags_of(const depth_extent *extent, depth_slab slab)
{
    return (extent->clipped ? IS_CLIPPED : 0) |
           (extent->nearest <= slab.near || extent->farthest > slab.far ? LEAVES_SLAB : 0);
}

#endif
