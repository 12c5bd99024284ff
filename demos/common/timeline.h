/* A chart of what each CPU did in the last frame, and when. */
#ifndef DEMOS_TIMELINE_H
#define DEMOS_TIMELINE_H

#include "demos/common/demo.h"

/* Takes its room from the bottom of the HUD's free area. */
void timeline_draw(const demo_trace *trace, hud *display);

#endif
