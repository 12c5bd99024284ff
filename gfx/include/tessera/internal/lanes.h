/*
 * NOT PART OF THE API: the private halves of tsr_vertices and tsr_pixels. They say which vertices
 * or pixels a shader's lanes hold, and only the library's own inline functions read them.
 */
#ifndef TESSERA_INTERNAL_LANES_H
#define TESSERA_INTERNAL_LANES_H

#include "sampler.h"

typedef struct tsr_vertex_lanes {
    bool consecutive; /* The vertices follow each other from `first`, and `indices` is unused. */
    uint32_t first;
    tsr_vi indices;
} tsr_vertex_lanes;

typedef struct tsr_pixel_lanes {
    const tsr_texel_slot *slots;
    size_t slots_per_lookup, lookups;
    uint32_t varyings;
    int32_t cell_x, cell_y;
    tsr_vf x, y;         /* Within the cell. */
    bool is_probe;       /* As steady.h describes... */
    float reach;         /* ...for the pixels up to this many steps across and down from these. */
    const float *planes; /* Laid out as program.h says. */
    bool mixed;          /* The lanes are of different triangles... */
    const uint32_t *offsets; /* ...whose planes begin here. */
} tsr_pixel_lanes;

/*
 * One float of each lane's plane equations. The compiler merges the loads of one row, and drops
 * those that nothing uses. A loop or a variable index in here would keep the arrays in memory, and
 * make a shader several times slower to compile.
 */
TSR_INLINE tsr_vf tsr_plane_term(const tsr_pixel_lanes *lanes, uint32_t index)
{
    if (TSR_LANES == 1 || !lanes->mixed)
        return tsr_vf_splat(lanes->planes[index]);
    tsr_vf columns[4];
    tsr_load_rows(lanes->planes + (index & ~3U), lanes->offsets, columns);
    return index & 2 ? (index & 1 ? columns[3] : columns[2])
                     : (index & 1 ? columns[1] : columns[0]);
}

/* Plane 0 is 1 / w, and plane n + 1 is varying n over w. */
TSR_INLINE tsr_vf tsr_plane_value(const tsr_pixel_lanes *lanes, uint32_t plane)
{
    return tsr_plane_term(lanes, 3 * plane) * lanes->x + tsr_plane_term(lanes, 3 * plane + 2) +
           tsr_plane_term(lanes, 3 * plane + 1) * lanes->y;
}

#endif
