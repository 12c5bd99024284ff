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
    float nearest;    /* No fragment is nearer... */
    uint16_t regions; /* ...or outside these regions of the tile's cell. */
    uint8_t triangle_count;
    bool blended : 1;
    bool small : 1;   /* Its cluster's triangles are, on average. */
    bool thin : 1;    /* They fill little of their boxes. */
    bool clipped : 1; /* Then it has just one triangle. */
} bin_packet;

/* All of a bin, so that one atomic operation can push to it. */
typedef struct bin_state {
    uint32_t head; /* One more than the index of the last packet pushed. 0: none. */

    /* What was pushed, stored or not. A cluster may give many packets, so the count sticks. */
    uint32_t packets : 31;
    uint32_t overflowed : 1;
} bin_state;

#define MOST_COUNTED_PACKETS 0x7fffffffU

/* Relaxed atomics are enough: nobody reads a bin until every task that fills them has returned. */
typedef struct tile_bin {
    _Alignas(8) bin_state state;
} tile_bin;

/* What one packet takes of the pool's memory. */
#define PACKET_BYTES (sizeof(bin_packet) + sizeof(uint32_t))

/* Tasks claim packets in batches, so that they seldom meet on the pool's counter. */
#define PACKETS_PER_CLAIM 32

/* The size of the pool that each task has to itself. */
#define PRIVATE_PACKETS 2048

typedef struct bin_pool {
    box tiles;
    tile_bin *bins; /* For those tiles, in rows. */
    bin_packet *packets;

    /*
     * For each packet, what its bin's head was before it. These are apart so that following a list
     * stays in the cache, and the packets can be fetched many at a time.
     */
    uint32_t *links;
    uint32_t capacity;
    atomic_uint claimed TSR_ALIGNED;
} bin_pool;

static inline tile_bin *bin_at(const bin_pool *pool, int32_t column, int32_t row)
{
    return &pool->bins[(row - pool->tiles.top) * box_width(pool->tiles) + column -
                       pool->tiles.left];
}

/* For when the pool has been filled. */
static inline bin_state state_at(const bin_pool *pool, int32_t column, int32_t row)
{
    return bin_at(pool, column, row)->state;
}

static inline void empty_pool(bin_pool *pool, box tiles)
{
    pool->tiles = tiles;
    zero_bytes(pool->bins, box_area(tiles) * sizeof *pool->bins);
    atomic_store_explicit(&pool->claimed, 0, memory_order_relaxed);
}

#endif
