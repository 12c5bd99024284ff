/*
 * Brings rows of memory into the cache a little at a time. A frame is larger than many caches, so
 * storing a tile would wait for memory. The loops that draw the tile fetch one of its rows now and
 * then instead. Asking for all of them at once would stall just the same.
 */
#ifndef GFX_BASE_PREFETCH_H
#define GFX_BASE_PREFETCH_H

#include <tessera/simd.h>

#define CACHE_LINE ((size_t)64)

typedef struct memory_rows {
    const uint8_t *first;
    size_t last_pixel, pitch; /* In bytes, from the start of a row. */
    uint32_t next, count;
} memory_rows;

/* The rows that a task will write soon: the tile's, and those of empty tiles that it will clear. */
typedef struct row_prefetcher {
    memory_rows drawn, cleared;
} row_prefetcher;

/* PREFETCHW also takes the line from the CPU that last wrote it. Every AVX2 CPU accepts it. */
TSR_INLINE void fetch_for_writing(const uint8_t *line)
{
#if TSR_LANES >= 8
    __asm__ volatile("prefetchw %0" : : "m"(*line));
#else
    __builtin_prefetch(line, 1);
#endif
}

TSR_INLINE void prefetch_next_of(memory_rows *rows)
{
    if (rows->next >= rows->count)
        return;
    const uint8_t *row = rows->first + rows->next++ * rows->pitch;
    for (size_t i = 0, last = rows->last_pixel; i <= last; i += CACHE_LINE)
        fetch_for_writing(row + i);
}

TSR_INLINE void prefetch_a_row(row_prefetcher *prefetcher)
{
    prefetch_next_of(&prefetcher->drawn);
    prefetch_next_of(&prefetcher->cleared);
}

#endif
