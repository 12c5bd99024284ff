/* The race demo's magnifier: the pixels round the latest real race, or a race in slow motion. */
#ifndef DEMOS_RACE_MAGNIFIER_H
#define DEMOS_RACE_MAGNIFIER_H

#include "demos/common/demo.h"
#include "race_unsafe.h"

#define RACED_COLOR 0xffff3b5cu

/* Keeps the picture round a raced pixel, unless the last such has not been up for long. */
void magnifier_catch(const demo_state *state, int32_t x, int32_t y);

/* Brings the slow motion up to the state's time. Returns how many of its pixels have raced so far.
 */
uint32_t magnifier_replay(const demo_state *state, const unsafe_scene *scene);

/* Draws one or the other, at the top of the HUD's free area. */
void magnifier_draw(const demo_state *state, const hud *display, bool slow);

#endif
