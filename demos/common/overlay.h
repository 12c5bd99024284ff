/* Pictures of how the last frame was drawn. */
#ifndef DEMOS_OVERLAY_H
#define DEMOS_OVERLAY_H

#include "demos/common/demo.h"

/* The part that is painted over the picture, at its scale. */
void overlay_paint(const demo_state *state);

/* The part with text, which takes its room from the bottom of the HUD's free area. */
void overlay_explain(const demo_state *state, hud *display);

#endif
