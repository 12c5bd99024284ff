/* The forward way of drawing triangles in a tile. */
#ifndef GFX_FRAME_FORWARD_H
#define GFX_FRAME_FORWARD_H

#include "task.h"

/* Draws whole groups from place `first` on, and returns the start of the first that it cannot. */
uint32_t draw_forward(task_state *task, const ordered_triangles *triangles, uint32_t first)
    PER_SIMD(draw_forward);

#endif
