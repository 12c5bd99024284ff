/* Refills the private pool for a tile that has too much geometry to bin at once. */
#ifndef GFX_BIN_FILL_H
#define GFX_BIN_FILL_H

#include "state.h"

/* Bins as much as fits for the current tile, from cluster `first`. Returns the first left out. */
uint32_t bin_next_part(bin_stage *bin, uint32_t first, bool counted) PER_SIMD(bin_next_part);

#endif
