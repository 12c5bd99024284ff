/*
 * The bin pool. Each tile has a bin: a linked list of packets, which name a cluster and those of
 * its triangles that touch the tile. Lists are in whatever order the tasks happened to push. Keys
 * settle every tie, so that order cannot show in the picture.
 */
#ifndef GFX_BIN_POOL_H
#define GFX_BIN_POOL_H

#include <stdatomic.h>

#include "../base/box.h"
#include "../geometry/triangle_set.h"

typedef struct bin_packet {
    triangle_set triangles;
    uint32_t cluster;
    uint32_t next;    /* One more than the index of the bin's next packet. 0 ends the list. */
    float nearest;    /* No fragment is nearer... */
    uint16_t regions; /* ...or outside these regions of the tile's cell. */
    uint8_t triangle_count;
    bool blended : 1;
    bool small : 1;   /* Its cluster's triangles are, on average. */
    bool thin : 1;    /* They fill little of their boxes. */
    bool clipped : 1; /* Then it has just one triangle. */
} bin_packet;

/* A pass has at most 2^31 triangles. A bin that held them all would only count as overflowed. */
#define BIN_OVERFLOWED 0x80000000U

/* Relaxed atomics are enough: nobody reads a bin until every task that fills them has returned. */
typedef struct tile_bin {
    atomic_uint head;

    /* What was pushed, stored or not: packets in the high half, triangles and BIN_OVERFLOWED below.
     */
    _Atomic uint64_t totals;
} tile_bin;

/* Tasks claim packets in batches, so that they seldom meet on the pool's counter. */
#define PACKETS_PER_CLAIM 32

/* The size of the pool that each task has to itself. */
#define PRIVATE_PACKETS 2048

typedef struct bin_pool {
    box tiles;
    tile_bin *bins; /* For those tiles, in rows. */
    bin_packet *packets;
    uint32_t capacity;
    atomic_uint claimed TSR_ALIGNED;
} bin_pool;

static inline tile_bin *bin_at(const bin_pool *pool, int32_t column, int32_t row)
{
    return &pool->bins[(row - pool->tiles.top) * box_width(pool->tiles) + column -
                       pool->tiles.left];
}

/* Its triangles, and BIN_OVERFLOWED. */
static inline uint32_t load_of(const tile_bin *bin)
{
    return (uint32_t)atomic_load_explicit(&bin->totals, memory_order_relaxed);
}

static inline uint32_t packets_pushed_to(const tile_bin *bin)
{
    return (uint32_t)(atomic_load_explicit(&bin->totals, memory_order_relaxed) >> 32);
}

static inline void empty_pool(bin_pool *pool, box tiles)
{
    pool->tiles = tiles;
    zero_bytes(pool->bins, box_area(tiles) * sizeof *pool->bins);
    atomic_store_explicit(&pool->claimed, 0, memory_order_relaxed);
}

#endif
