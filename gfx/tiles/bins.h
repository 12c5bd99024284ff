/*
 * Bins: for each tile, a list of the clusters that touch it and which of their triangles do. Lists
 * are in whatever order the tasks happened to push. Keys settle every tie, so that cannot show.
 */
#ifndef GFX_TILES_BINS_H
#define GFX_TILES_BINS_H

#include <stdatomic.h>

#include "../front/walk.h"

/* A region is 16x16 pixels. A cell has 4x4 of them, numbered in rows. */
#define REGION_SIZE 16
#define CELL_REGIONS 16

/* A bit for each triangle of a cluster. */
typedef struct triangle_set {
    uint64_t words[2];
} triangle_set;

typedef struct bin_packet {
    triangle_set triangles;
    uint32_t cluster;
    uint32_t next;    /* One more than the index of the bin's next packet. 0 ends the list. */
    float nearest;    /* No fragment is nearer... */
    uint16_t regions; /* ...or outside these regions of the tile's cell. */
    uint8_t triangle_count;
    bool blended : 1;
    bool clipped : 1; /* Then it has just one triangle. */
} bin_packet;

#define BIN_OVERFLOWED 0x80000000U

/* Relaxed atomics are enough: nobody reads a bin until every task that fills them has returned. */
typedef struct tile_bin {
    atomic_uint head;
    atomic_uint load; /* Triangles, and BIN_OVERFLOWED. */
} tile_bin;

typedef struct bin_pool {
    box tiles;
    tile_bin *bins; /* For those tiles, in rows. */
    bin_packet *packets;
    uint32_t capacity;
    bool is_private; /* To one task, which stops when it is full rather than carry on. */
    atomic_uint claimed TSR_ALIGNED;
} bin_pool;

typedef struct geometry_counts {
    uint64_t kept, clipped, entries, packets;
    double pixels; /* The kept triangles' area. */
} geometry_counts;

/* One task's state while it fills a pool. */
typedef struct tile_binner {
    bin_pool *pool;
    uint32_t next_packet, packets_end; /* Claimed from the pool and not yet used. */
    bool overflowed;
    geometry_counts counts;
    cluster_walk walk;

    /* The triangles being binned. */
    uint32_t corners[TRIANGLE_SLOTS];
    float left[TRIANGLE_SLOTS] TSR_ALIGNED;
    float top[TRIANGLE_SLOTS], right[TRIANGLE_SLOTS], bottom[TRIANGLE_SLOTS];
    float edges[3][3]
               [TRIANGLE_SLOTS]; /* a, b, c: a x + b y + c is negative outside a tile's reach. */
    triangle_set in_column[TSR_MAX_SIZE / REGION_SIZE];
    screen_vertices fan;
} tile_binner;

static inline tile_bin *bin_at(const bin_pool *pool, int32_t column, int32_t row)
{
    return &pool->bins[(row - pool->tiles.top) * box_width(pool->tiles) + column -
                       pool->tiles.left];
}

static inline uint32_t load_of(const tile_bin *bin)
{
    return atomic_load_explicit(&bin->load, memory_order_relaxed);
}

static inline void add_counts(geometry_counts *total, geometry_counts part)
{
    total->kept += part.kept;
    total->clipped += part.clipped;
    total->entries += part.entries;
    total->packets += part.packets;
    total->pixels += part.pixels;
}

static inline void empty_pool(bin_pool *pool, box tiles)
{
    pool->tiles = tiles;
    zero_bytes(pool->bins, box_area(tiles) * sizeof *pool->bins);
    atomic_store_explicit(&pool->claimed, 0, memory_order_relaxed);
}

static inline void begin_binning(tile_binner *binner, bin_pool *pool)
{
    binner->pool = pool;
    binner->next_packet = binner->packets_end = 0;
    binner->overflowed = false;
    binner->counts = (geometry_counts){0};
}

/* The regions that some pixels, all in one cell, lie in. */
static inline uint32_t regions_of(box pixels)
{
    box r = box_shift_right(pixels, 4);
    uint32_t columns = (2U << (r.right & 3)) - (1U << (r.left & 3));
    uint32_t rows = (16U << 4 * (r.bottom & 3)) - (1U << 4 * (r.top & 3));
    return columns * 0x1111 & rows;
}

#define bin_clusters TSR_PER_SIMD(tsr_bin_clusters)

/*
 * Bins clusters from `first` up to `end`, and returns the first that it left out. That is `end`
 * unless the pool is private, and has overflowed or is too full for another cluster in one tile.
 */
uint32_t bin_clusters(tile_binner *binner, cluster_cursor *cluster, uint32_t first, uint32_t end);

#endif
