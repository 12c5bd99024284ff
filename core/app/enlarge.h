/* Bilinear enlarging, four pixels at a time. */
#ifndef CORE_APP_ENLARGE_H
#define CORE_APP_ENLARGE_H

#include <tessera/surface.h>

/*
 * Fills rows `top` up to `bottom` of `large` from all of `small`. Both are 0xAARRGGBB. The rows of
 * `large` must have room up to a multiple of four pixels.
 */
void enlarge_rows(const tsr_surface *large, const tsr_surface *small, uint32_t top,
                  uint32_t bottom);

#endif
