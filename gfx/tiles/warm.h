/*
 * A frame is larger than many caches, so storing a tile would wait for memory. The loops that draw
 * it fetch its rows ahead, one now and then: asking for all at once would stall them just the same.
 */
#ifndef GFX_TILES_WARM_H
#define GFX_TILES_WARM_H

#include <tessera/simd.h>

#define CACHE_LINE ((size_t)64)

typedef struct cold_rows {
    const uint8_t *first;
    size_t last_pixel, pitch; /* In bytes, from the start of a row. */
    uint32_t next, count;
} cold_rows;

/* This also takes the line from the CPU that last drew it. Only CPUs long before AVX refuse it. */
TSR_INLINE void fetch_for_writing(const uint8_t *line)
{
#if TSR_LANES >= 8
    __asm__ volatile("prefetchw %0" : : "m"(*line));
#else
    __builtin_prefetch(line, 1);
#endif
}

TSR_INLINE void warm_next_row(cold_rows *rows)
{
    if (rows->next >= rows->count)
        return;
    const uint8_t *row = rows->first + rows->next++ * rows->pitch;
    for (size_t i = 0, last = rows->last_pixel; i <= last; i += CACHE_LINE)
        fetch_for_writing(row + i);
}

#endif
