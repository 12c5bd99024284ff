/* The mouse pointer, for a screen that has no window system to draw one. */
#ifndef CORE_APP_POINTER_H
#define CORE_APP_POINTER_H

#include "core/input.h"

/* It shows only for a few seconds after it has moved, so as not to sit on the picture. */
bool pointer_is_shown(const input_state *input);

/* Draws its part in the rows from `top` up to `bottom`. It never reads the surface. */
void pointer_draw(const tsr_surface *surface, const input_state *input, int32_t top,
                  int32_t bottom);

#endif
