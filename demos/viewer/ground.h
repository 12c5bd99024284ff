/* The studio's ground, which has the background's colour and so shows only a soft shadow. */
#ifndef DEMOS_VIEWER_GROUND_H
#define DEMOS_VIEWER_GROUND_H

#include "demos/viewer/staging.h"

void ground_set_up(void);

/* All that it covers. */
tsr_bounds ground_bounds(void);

/* A pass that finds how far above the ground the casters are. */
tsr_pass ground_pass(const tsr_pass *casters);

/* Once that pass is drawn: the shadow, to blend over the background. */
tsr_draw ground_draw(void);

#endif
