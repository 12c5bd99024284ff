/* Draws or clears tiles, from start to finish. */
#ifndef GFX_FRAME_TILE_H
#define GFX_FRAME_TILE_H

#include "task.h"

/* With no pool, the geometry streams through the task's own. `overflowed` is for the trace. */
void draw_tile(task_state *task, const bin_pool *pool, int32_t column, int32_t row, bool overflowed)
    PER_SIMD(draw_tile);

void clear_tiles(task_state *task, box tiles) PER_SIMD(clear_tiles);

#endif
