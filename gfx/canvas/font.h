/* The built-in bitmap font. */
#ifndef GFX_CANVAS_FONT_H
#define GFX_CANVAS_FONT_H

#include <tessera/canvas.h>

/* One row of a character's cell, with the leftmost dot in bit 0. Rows outside it are empty. */
uint32_t tsr_font_row(char character, int32_t row);

#endif
