/* Draws a cloud's points straight into the picture, far faster than the renderer draws squares. */
#ifndef DEMOS_VIEWER_SPLATS_H
#define DEMOS_VIEWER_SPLATS_H

#include "demos/common/demo.h"

/* For pictures up to the size of `largest`, and points of this many pixels a side. */
void splats_set_up(const tsr_surface *largest, uint32_t side);

/* Whether it has opaque points with no texture. */
bool splats_can_draw(const tsr_draw *draw);

/* Fills the pass's target with a model's points, and has the pass draw its own among them. */
void splats_draw(const tsr_draw *draws, uint32_t count, tsr_pass *pass);

#endif
