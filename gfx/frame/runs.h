/* Drawing a tile of a pass whose order counts. */
#ifndef GFX_FRAME_RUNS_H
#define GFX_FRAME_RUNS_H

#include "task.h"

/* Everything but the blended draws, which come after. */
void draw_runs(task_state *task, const bin_pool *pool) PER_SIMD(draw_runs);

#endif
