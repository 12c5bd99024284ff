/*
 * A frame is larger than many caches, so storing a tile would wait for memory. The loops that draw
 * it fetch its rows ahead, one now and then: asking for all at once would stall them just the same.
 */
#ifndef GFX_TILES_WARM_H
#define GFX_TILES_WARM_H

#include <tessera/simd.h>

#define CACHE_LINE ((size_t)64)

typedef struct cold_rows {
    const uint8_t *next;
    size_t bytes, pitch;
    uint32_t count;
} cold_rows;

/* This also takes the line from the CPU that last drew it. Only CPUs long before AVX refuse it. */
TSR_INLINE void fetch_for_writing(const uint8_t *line)
{
#if TSR_LANES >= 8
    __asm__ volatile("prefetchw %a0" : : "p"(line));
#else
    __builtin_prefetch(line, 1);
#endif
}

TSR_INLINE void warm_next_row(cold_rows *rows)
{
    if (!rows->count)
        return;
    for (size_t i = 0; i < rows->bytes; i += 4 * CACHE_LINE) {
        TSR_UNROLL
        for (size_t line = 0; line < 4; line++)
            fetch_for_writing(rows->next + i + line * CACHE_LINE);
    }
    rows->next += rows->pitch;
    rows->count--;
}

#endif
