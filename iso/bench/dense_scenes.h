/* Scenes with more geometry than the pixels, a tile or the bin pool were meant for. */
#ifndef ISO_BENCH_DENSE_SCENES_H
#define ISO_BENCH_DENSE_SCENES_H

#include "scene.h"

/* A bumpy stone of 2 x `columns` x `rows` triangles, coloured at its vertices as a scan is. */
scene scene_scan(uint32_t columns, uint32_t rows);

/* A knot of 2 x `segments` x `sides` triangles, all in one tile, as a distant model's are. */
scene scene_one_tile(uint32_t segments, uint32_t sides);

/* Instances of a shard of four triangles, all in view. Each needs room in the bin pool. */
scene scene_debris(uint32_t count);

#endif
