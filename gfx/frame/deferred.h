/* The deferred way of drawing triangles in a tile. */
#ifndef GFX_FRAME_DEFERRED_H
#define GFX_FRAME_DEFERRED_H

#include "task.h"

/* The two halves of drawing the opaque and masked triangles. */
bin_totals find_visible(task_state *task, const bin_pool *pool) PER_SIMD(find_visible);
void shade_visible(task_state *task) PER_SIMD(shade_visible);

/* Blends into one sample, whatever order the triangles are in. */
void draw_through_k_buffer(task_state *task, const bin_pool *pool, uint32_t sample)
    PER_SIMD(draw_through_k_buffer);

#endif
