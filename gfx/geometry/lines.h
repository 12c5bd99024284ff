/* The two steps, before and after the vertex shader, that make each line two triangles. */
#ifndef GFX_GEOMETRY_LINES_H
#define GFX_GEOMETRY_LINES_H

#include "../base/lanes.h"
#include "cluster.h"

/* Points the vertex batch at four vertices for each of the cluster's lines, and counts the lines.
 */
uint32_t lines_list_vertices(cluster_cursor *cluster) PER_SIMD(lines_list_vertices);

/* Lists the vertices of the lines that some triangles are halves of, and selects those halves. */
void lines_gather(cluster_cursor *cluster, const int32_t *keys, uint32_t count)
    PER_SIMD(lines_gather);

/* Pushes each line's transformed vertices apart. */
void lines_widen(cluster_cursor *cluster, uint32_t varyings) PER_SIMD(lines_widen);

#endif
