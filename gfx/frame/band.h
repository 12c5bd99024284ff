/* Draws tiles without the shared bins. */
#ifndef GFX_FRAME_BAND_H
#define GFX_FRAME_BAND_H

#include "task.h"

/* `tiles` lie in one row. `overflowed` is for the trace. */
void draw_band(task_state *task, box tiles, bool overflowed) PER_SIMD(draw_band);

#endif
