/* The deferred way of drawing triangles in a tile. */
#ifndef GFX_FRAME_DEFERRED_H
#define GFX_FRAME_DEFERRED_H

#include "task.h"

/* Shades what the visibility buffer shows. If that is first, the rest gets the background. */
void shade_visible(task_state *task, bool is_first) PER_SIMD(shade_visible);

/* Blends a slice's fragments through the k-buffer, whatever order they are in. */
void blend_slice(task_state *task, const ordered_triangles *slice) PER_SIMD(blend_slice);

/* The same for one slab of all the tile's blended packets. */
void blend_packets(task_state *task, const bin_pool *pool, depth_slab slab) PER_SIMD(blend_packets);

/* The same for every depth. If the k-buffer overflows, it changes no pixel and returns false. */
bool blend_if_shallow(task_state *task, const bin_pool *pool) PER_SIMD(blend_if_shallow);

#endif
