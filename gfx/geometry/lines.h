/* The steps, before and after the vertex shader, that make each line or point a parallelogram. */
#ifndef GFX_GEOMETRY_LINES_H
#define GFX_GEOMETRY_LINES_H

#include "../base/lanes.h"
#include "cluster.h"

/* Selects up to PLAIN_LINES lines of the cursor's instance, and lists their ends. */
void lines_gather(cluster_cursor *cluster, const int32_t *keys, uint32_t count)
    PER_SIMD(lines_gather);
void lines_select_all(cluster_cursor *cluster) PER_SIMD(lines_select_all);

/* Pushes the transformed ends apart into corners, and returns how many vertices that makes. */
uint32_t lines_widen(cluster_cursor *cluster, uint32_t varyings) PER_SIMD(lines_widen);

#endif
