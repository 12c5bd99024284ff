/* Images, bitmaps and clears. They become rectangles in the batch, and so keep their order. */
#ifndef GL_PIXELS_DRAW_H
#define GL_PIXELS_DRAW_H

#include "transfer.h"

/* At the raster position, zoomed. */
void tgl_draw_image(const tgl_image *image);

/* With its lower left corner at this pixel. */
void tgl_draw_bitmap(const tgl_image *bitmap, float x, float y);

/* `mask` is as for glClear. */
void tgl_clear(GLbitfield mask);

#endif
