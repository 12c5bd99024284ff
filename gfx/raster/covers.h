/* Regions that one triangle, or the background, fills. */
#ifndef GFX_RASTER_COVERS_H
#define GFX_RASTER_COVERS_H

#include "state.h"

/* Makes the background the cover of all the tile's regions. */
void covers_clear(raster_stage *raster) PER_SIMD(covers_clear);

/* Writes out the samples of any covers in these regions. It must come before they are read. */
void covers_expand(raster_stage *raster, uint32_t regions) PER_SIMD(covers_expand);

#endif
