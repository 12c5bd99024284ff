/* One task's means of filling a pool, whether that is the shared one or its own. */
#ifndef GFX_BIN_BINNER_H
#define GFX_BIN_BINNER_H

#include "../geometry/cull.h"
#include "bin.h"
#include "rows.h"

/* In one tile: a packet for each clipped triangle, and one for the rest. */
#define MOST_PACKETS_PER_CLUSTER (TSR_MESHLET_TRIANGLES + 1)

typedef struct tile_binner {
    bin_pool *pool;
    uint32_t next_packet, packets_end; /* Claimed from the pool and not yet used. */
    bool overflowed;
    bin_counts counts;

    frustum_culler culler;
    triangle_survey survey;
    tile_rows rows;
} tile_binner;

static inline void binner_begin(tile_binner *binner, bin_pool *pool)
{
    binner->pool = pool;
    binner->next_packet = binner->packets_end = 0;
    binner->overflowed = false;
    binner->counts = (bin_counts){0};
}

/*
 * Bins clusters from `first` up to `end`, and returns the first that it left out. It stops early
 * only if it has used more than `most_packets`.
 */
uint32_t binner_fill(tile_binner *binner, cluster_cursor *cluster, uint32_t first, uint32_t end,
                     uint32_t most_packets) PER_SIMD(binner_fill);

#endif
