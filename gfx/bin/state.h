/* The binning stage's state for one task. Only files in bin/ may include this. */
#ifndef GFX_BIN_STATE_H
#define GFX_BIN_STATE_H

#include "../base/sort.h"
#include "binner.h"

#define BATCH_PACKETS MOST_SORTED

/* How far the current tile's bin has been read. */
typedef struct bin_reader {
    packet_kind kind;
    const bin_pool *pool;
    uint32_t next_link;    /* In the bin's list, as bin_state.head has it. */
    uint32_t next_cluster; /* The first that has yet to stream through the private pool. */
    bin_totals totals;

    /* The batch that is being handed out. */
    uint32_t place, count;
    uint32_t batch_count;    /* By run: all of the batch, where `count` is the end of the run. */
    uint32_t unread_cluster; /* By run: the list's packets of lower clusters have been read. */
    uint16_t order[BATCH_PACKETS];
    uint32_t packet_indices[BATCH_PACKETS], sort_keys[BATCH_PACKETS];
} bin_reader;

struct bin_stage {
    stage_context context;
    cluster_cursor *cluster;
    bin_counts *counts;
    tile_binner binner;
    bin_reader reader;

    bin_pool private_pool;
    tile_bin private_bins[TSR_MAX_SIZE / REGION_SIZE];
    bin_packet private_packets[PRIVATE_PACKETS];
    uint32_t private_links[PRIVATE_PACKETS];
};

#endif
