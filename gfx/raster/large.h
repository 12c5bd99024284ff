/* The rasterizer for large triangles. */
#ifndef GFX_RASTER_LARGE_H
#define GFX_RASTER_LARGE_H

#include "state.h"

/* Draws the setup's large triangles from place `first` up to `end`. */
void draw_large(raster_stage *raster, raster_output output, uint32_t first, uint32_t end)
    PER_SIMD(draw_large);

#endif
