/* Draws a tile's blended triangles over its opaque ones. */
#ifndef GFX_FRAME_BLENDED_H
#define GFX_FRAME_BLENDED_H

#include "task.h"

void draw_blended(task_state *task, const bin_pool *pool, bin_totals totals) PER_SIMD(draw_blended);

#endif
