/* The depth and visibility buffers of a tile. */
#ifndef GFX_RASTER_VISIBILITY_H
#define GFX_RASTER_VISIBILITY_H

#include "state.h"

/* Sends blended fragments to `output`, to be tested against one sample's opaque depth. */
void aim_at_sample(raster_stage *raster, raster_output output, uint32_t sample)
    PER_SIMD(aim_at_sample);

#endif
