/*
 * The look that the small demos share: a dark backdrop with a glow, a warm key light, a cool rim,
 * highlights, and haze with distance. Blended materials become glass, denser at grazing angles.
 */
#ifndef DEMOS_COMMON_STUDIO_H
#define DEMOS_COMMON_STUDIO_H

#include "demo.h"

/* One triangle that fills the screen behind everything, wherever the camera is. */
tsr_draw studio_backdrop(const demo_state *state);

/* A demo_pass in this look. Things fade between the distances `clear` and `gone`. */
tsr_pass studio_pass(const demo_state *state, const tsr_draw *draws, uint32_t draw_count,
                     float clear, float gone);

#endif
