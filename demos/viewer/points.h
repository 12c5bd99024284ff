/* A model's points: how many of them a picture needs, and which way they are drawn. */
#ifndef DEMOS_VIEWER_POINTS_H
#define DEMOS_VIEWER_POINTS_H

#include "demos/viewer/staging.h"

/* `side` is a point's, in pixels. With `thin`, a large cloud shows only as many as cover it. */
void points_set_up(const demo_state *state, const tsr_model *model, float side, bool thin);

/* `draws` are the pass's, and begin with the model's. Those that are drawn here are taken out. */
void points_draw(tsr_draw *draws, tsr_pass *pass, const camera *view);

/* Adds how many the last frame had, if the model has any. */
void points_report(report *line);

#endif
