/* Small tools for the library's own files. The builtins need no C library headers. */
#ifndef GFX_BASE_H
#define GFX_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define copy_bytes __builtin_memcpy
#define zero_bytes(destination, size) __builtin_memset(destination, 0, size)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint32_t divide_up(uint32_t value, uint32_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

#endif
