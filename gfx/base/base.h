/* Small tools for the library's own files. The builtins need no C library headers. */
#ifndef GFX_BASE_BASE_H
#define GFX_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tessera/surface.h>

#define copy_bytes __builtin_memcpy
#define zero_bytes(destination, size) __builtin_memset(destination, 0, size)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint32_t divide_up(uint32_t value, uint32_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

/* Bytes from one row to the next, with the surface's defaults applied. */
static inline size_t pitch_of(const tsr_surface *surface)
{
    size_t bytes = surface->format.bytes ? surface->format.bytes : sizeof(uint32_t);
    return surface->pitch ? surface->pitch : surface->width * bytes;
}

/* Without the instruction, the builtin would call into the compiler's library. */
static inline uint32_t count_bits(uint64_t bits)
{
#ifdef __POPCNT__
    return (uint32_t)__builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#endif
}

#endif
