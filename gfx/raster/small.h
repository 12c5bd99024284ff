/* The rasterizer for small triangles. */
#ifndef GFX_RASTER_SMALL_H
#define GFX_RASTER_SMALL_H

#include "state.h"

/* Draws the setup's visits from `first` up to `end`. */
void draw_small(raster_stage *raster, raster_output output, uint32_t first, uint32_t end)
    PER_SIMD(draw_small);

#endif
