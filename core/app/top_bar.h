/* The part of the HUD that every program has: its name, its frame rate, and the CPUs' loads. */
#ifndef CORE_APP_TOP_BAR_H
#define CORE_APP_TOP_BAR_H

#include "core/app/hud.h"
#include "core/app/meters.h"

/* Returns its height. */
int32_t top_bar_draw(const hud *display, const meters *readings);

/* A value and its unit, which end at x. Returns where the next figure to the left ends. */
int32_t top_bar_figure(const hud *display, int32_t x, int32_t y, const char *value,
                       const char *unit);

#endif
