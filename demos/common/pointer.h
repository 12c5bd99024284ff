/* The mouse pointer, for a screen that has no window system to draw one. */
#ifndef DEMOS_POINTER_H
#define DEMOS_POINTER_H

#include "core/input.h"

/* It shows only for a few seconds after it has moved, so as not to sit on the picture. */
void pointer_draw(const tsr_surface *surface, const input_state *input);

#endif
