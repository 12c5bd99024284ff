/* Scenes of ordinary opaque surfaces. */
#ifndef ISO_BENCH_SOLID_SCENES_H
#define ISO_BENCH_SOLID_SCENES_H

#include "scene.h"

/* One smooth mesh of 2 x `segments` x `sides` triangles. */
scene scene_knot(uint32_t segments, uint32_t sides);

/* An interior: large and small textured triangles, some masked, with much hidden behind them. */
scene scene_hall(void);

/* A paved ground of two triangles, from behind the eye to the horizon. */
scene scene_floor(void);

/* Up to 10,000 small textured boxes: each a draw with a material of its own, or all in one draw. */
scene scene_boxes(uint32_t count, bool one_draw);

#endif
