/*
 * The one order in which blended fragments are composited: far before near, and at equal depth the
 * lower key first. A fragment's depth and key make one number, its distance, and the greater
 * distance goes first.
 */
#ifndef GFX_ORDER_SLAB_H
#define GFX_ORDER_SLAB_H

#include "../base/base.h"

/* The fragments whose distance is above `near` and at most `far`. */
typedef struct depth_slab {
    uint64_t near, far;
} depth_slab;

/* Every key below 2^31 - 1 has a distance above 2^31, and no depth is infinite. */
#define WHOLE_DEPTH ((depth_slab){1U << 31, (uint64_t)0x7f800000 << 32})

/* Floats that are not negative compare as their bits do. */
static inline uint64_t distance_of(float depth, int32_t key)
{
    uint32_t bits;
    copy_bytes(&bits, &depth, sizeof bits);
    return (uint64_t)bits << 32 | (UINT32_MAX - (uint32_t)key);
}

static inline float depth_at_distance(uint64_t distance)
{
    const uint32_t bits = (uint32_t)(distance >> 32);
    float depth;
    copy_bytes(&depth, &bits, sizeof depth);
    return depth;
}

static inline int32_t key_at_distance(uint64_t distance)
{
    return (int32_t)(UINT32_MAX - (uint32_t)distance);
}

#endif
