/*
 * The binning stage, which makes this a sort-middle renderer. In: ranges of clusters. Out: for each
 * tile, the packets of triangles that touch it, in an order that is good to draw them in. It owns
 * the pool that all tasks fill, and a small private pool for each task.
 */
#ifndef GFX_BIN_BIN_H
#define GFX_BIN_BIN_H

#include "../geometry/geometry.h"
#include "../pass/tile.h"
#include "pool.h"

typedef struct bin_stage bin_stage; /* One task's. */

/* What a task has binned in a pass. */
typedef struct bin_counts {
    uint64_t kept, clipped; /* Triangles. */
    uint64_t entries;       /* Pairs of a triangle and a tile. */
    uint64_t packets;
    double pixels; /* The kept triangles' area. */
} bin_counts;

size_t bin_stage_size(void) PER_SIMD(bin_stage_size);

/* The stage moves `cluster` as it pleases, and adds to `counts`. */
void bin_begin_pass(bin_stage *bin, const stage_context *context, cluster_cursor *cluster,
                    bin_counts *counts) PER_SIMD(bin_begin_pass);

/* ---- Filling bins ---- */

/* Bins clusters from `first` up to `end`. If the shared pool fills, it marks the bins that lack. */
void bin_clusters(bin_stage *bin, bin_pool *shared, uint32_t first, uint32_t end)
    PER_SIMD(bin_clusters);

/* Bins the whole pass for some tiles of one row in the private pool. NULL: that is too small. */
const bin_pool *bin_privately(bin_stage *bin, box tiles) PER_SIMD(bin_privately);

/* ---- Reading the current tile's bin ---- */

typedef enum packet_kind {
    OPAQUE_PACKETS,  /* And masked ones. Near to far, so that they hide the rest. */
    BLENDED_PACKETS, /* Far to near, as they are composited. */
    PACKETS_BY_RUN,  /* The same as the first, but a run at a time. */
} packet_kind;

typedef struct bin_totals {
    uint32_t triangles, blended_triangles, small_blended_triangles;
} bin_totals;

/* With no pool, the whole pass streams through the private one, so any amount can be drawn. */
void bin_open(bin_stage *bin, const bin_pool *pool, packet_kind kind) PER_SIMD(bin_open);

/* For PACKETS_BY_RUN. A long run may come in several parts. */
typedef struct binned_run {
    run_kind kind;
    uint32_t packet_count; /* 0: there are no more. */
} binned_run;

/* bin_next then gives its packets, rising by cluster, or after bin_sort_run from near to far. */
binned_run bin_next_run(bin_stage *bin) PER_SIMD(bin_next_run);
void bin_sort_run(bin_stage *bin) PER_SIMD(bin_sort_run);

/* The next packet, or NULL. A long bin is sorted in batches, so the order holds within each. */
const bin_packet *bin_next(bin_stage *bin) PER_SIMD(bin_next);

/* A packet of this batch that is yet to come, with 0 the next. NULL: there are not that many. */
const bin_packet *bin_peek(const bin_stage *bin, uint32_t ahead) PER_SIMD(bin_peek);

/* Passes over the rest of this batch, and returns how many triangles that was. */
uint32_t bin_skip_batch(bin_stage *bin) PER_SIMD(bin_skip_batch);

/* Of both kinds, once bin_next has returned NULL. */
bin_totals bin_read_totals(const bin_stage *bin) PER_SIMD(bin_read_totals);

static inline void add_bin_counts(bin_counts *total, bin_counts part)
{
    total->kept += part.kept;
    total->clipped += part.clipped;
    total->entries += part.entries;
    total->packets += part.packets;
    total->pixels += part.pixels;
}

#endif
