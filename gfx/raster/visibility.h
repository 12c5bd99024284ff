/* The depth and visibility buffers of a tile. */
#ifndef GFX_RASTER_VISIBILITY_H
#define GFX_RASTER_VISIBILITY_H

#include "state.h"

/* Sends blended fragments to `output`, to be tested against some samples' opaque depth. */
void aim_at_opaque(raster_stage *raster, raster_output output, uint32_t first_sample,
                   uint32_t sample_count) PER_SIMD(aim_at_opaque);

#endif
