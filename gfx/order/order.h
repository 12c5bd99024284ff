/*
 * The ordering stage, a painter's algorithm that knows when it is right. In: a tile's blended
 * triangles. Out: their keys from far to near, cut into groups. Every fragment of a group lies
 * behind every fragment of the later groups, so only the triangles within a group have to be sorted
 * pixel by pixel. It owns a bounded list of triangles.
 *
 * If a tile has more than the list holds, the farthest part of its depth is taken first, and the
 * triangles are added again for each further part.
 */
#ifndef GFX_ORDER_ORDER_H
#define GFX_ORDER_ORDER_H

#include "../geometry/geometry.h"
#include "../pass/tile.h"
#include "slab.h"

typedef struct order_stage order_stage; /* One task's. */

enum {
    STARTS_GROUP = 1,
    IS_CLIPPED = 2,
    LEAVES_SLAB = 4, /* Some of its fragments may belong to another part of the depth. */
};

typedef struct ordered_triangles {
    const int32_t *keys;  /* With room for a vector after the last. */
    const uint8_t *flags; /* And one more, which starts a group. */
    uint32_t count;
    uint32_t regions; /* That they may reach. */
    depth_slab slab;  /* Only their fragments in here are to be drawn. */
} ordered_triangles;

static inline uint32_t end_of_group(const ordered_triangles *triangles, uint32_t first)
{
    uint32_t end = first + 1;
    while (!(triangles->flags[end] & STARTS_GROUP))
        end++;
    return end;
}

size_t order_stage_size(void) PER_SIMD(order_stage_size);
void order_begin_pass(order_stage *order, const stage_context *context) PER_SIMD(order_begin_pass);

/* Empties the list, for the fragments of `remaining`. */
void order_begin(order_stage *order, depth_slab remaining) PER_SIMD(order_begin);

/* Pieces have one key between them. */
void order_add(order_stage *order, screen_triangles triangles, const int32_t *keys)
    PER_SIMD(order_add);

/* Its slab is a far part of `remaining`. That is empty if too many triangles share one depth. */
ordered_triangles order_sort(order_stage *order) PER_SIMD(order_sort);

/*
 * Slices one group, from place `first` up to `end`, into slabs a few layers thick. order_next_slice
 * gives the triangles that reach each in turn. The group's own keys are left alone.
 */
void order_begin_slices(order_stage *order, uint32_t first, uint32_t end)
    PER_SIMD(order_begin_slices);
bool order_has_slices(const order_stage *order) PER_SIMD(order_has_slices);
ordered_triangles order_next_slice(order_stage *order) PER_SIMD(order_next_slice);

#endif
