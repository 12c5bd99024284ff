/* The sun's shadow maps: one of the whole model and, from close by, sharper ones of the view. */
#ifndef DEMOS_VIEWER_SHADOWS_H
#define DEMOS_VIEWER_SHADOWS_H

#include "demos/viewer/staging.h"

#define SHADOWS_SIZE 2048 /* The largest map's side. */
#define SHADOWS_MOST_MAPS 3
#define SHADOWS_BYTES (sizeof(float) * SHADOWS_SIZE * SHADOWS_SIZE)

/*
 * Lays the maps out in SHADOWS_BYTES of `texels`, and gives them to the lighting. Writes the passes
 * that draw `casters` into them, and returns how many there are.
 */
uint32_t shadows_fit(tsr_lighting *lighting, float *texels, const camera *view,
                     const tsr_pass *casters, tsr_pass *passes);

#endif
