/* Draws one planned pass in tiles or bands. */
#ifndef GFX_FRAME_STEPS_H
#define GFX_FRAME_STEPS_H

#include "renderer.h"

/* Uses the instruction set that `stats` names, and adds to its totals. */
void tsr_draw_in_tiles(tsr_renderer *renderer, tsr_stats *stats);

#endif
