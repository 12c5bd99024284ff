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

TSR_INLINE void warm_next_row(cold_rows *rows)
{
    if (!rows->count)
        return;
    for (size_t i = 0; i < rows->bytes; i += 4 * CACHE_LINE) {
        TSR_UNROLL
        for (size_t line = 0; line < 4; line++)
            __builtin_prefetch(rows->next + i + line * CACHE_LINE, 1, 2);
    }
    rows->next += rows->pitch;
    rows->count--;
}

#endif
