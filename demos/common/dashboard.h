/* The HUD as a whole: the bars, notices and panels that every demo has, round the demo's own. */
#ifndef DEMOS_DASHBOARD_H
#define DEMOS_DASHBOARD_H

#include "core/app/meters.h"
#include "demos/common/controls.h"

void dashboard_draw(const tsr_surface *surface, demo_state *state, const meters *readings,
                    const controls *user);

#endif
