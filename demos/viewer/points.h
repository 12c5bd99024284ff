/* Draws no more of a large point cloud than the picture can show. */
#ifndef DEMOS_VIEWER_POINTS_H
#define DEMOS_VIEWER_POINTS_H

#include "demos/viewer/staging.h"

void points_set_up(const tsr_model *model);

/* Shortens the draws that have many points to a pixel. `size` is a point's, in pixels. */
void points_thin(tsr_draw *draws, const tsr_pass *pass, const camera *view, float size);

#endif
