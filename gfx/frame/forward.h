/* The forward way of drawing triangles in a tile. */
#ifndef GFX_FRAME_FORWARD_H
#define GFX_FRAME_FORWARD_H

#include "task.h"

/* Blends into one sample. Returns false, with no pixel changed, if the triangles have no one order.
 */
bool draw_forward(task_state *task, const bin_pool *pool, uint32_t sample) PER_SIMD(draw_forward);

#endif
