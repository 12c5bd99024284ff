/*
 * The four functions that the compiler and the renderer expect. They move 16 bytes at a time with
 * SSE2, which every x86-64 CPU has. `rep movsb` would be as fast on recent hardware, but an
 * emulator runs it byte by byte.
 */
#include "bytes.h"

#include <stdint.h>

typedef uint8_t chunk __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t word64 __attribute__((aligned(1), may_alias));
typedef uint32_t word32 __attribute__((aligned(1), may_alias));

#define CHUNK sizeof(chunk)

/* Copies one to two `type`s' worth of bytes. Both loads come first, so the ranges may overlap. */
#define MOVE_ENDS(type, to, from, size)                              \
    do {                                                             \
        type first = *(const type *)(from);                          \
        type last = *(const type *)((from) + (size) - sizeof(type)); \
        *(type *)(to) = first;                                       \
        *(type *)((to) + (size) - sizeof(type)) = last;              \
    } while (0)

static inline void move_small(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= CHUNK) {
        MOVE_ENDS(chunk, to, from, size);
    } else if (size >= sizeof(word64)) {
        MOVE_ENDS(word64, to, from, size);
    } else if (size >= sizeof(word32)) {
        MOVE_ENDS(word32, to, from, size);
    } else if (size > 0) {
        uint8_t middle = from[size / 2];
        MOVE_ENDS(uint8_t, to, from, size);
        to[size / 2] = middle;
    }
}

static inline void move_four_chunks(uint8_t *to, const uint8_t *from)
{
    const chunk *in = (const chunk *)from;
    chunk *out = (chunk *)to;
    chunk a = in[0], b = in[1], c = in[2], d = in[3];
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
}

void *memmove(void *destination, const void *source, size_t size)
{
    uint8_t *to = destination;
    const uint8_t *from = source;
    if (size <= 2 * CHUNK) {
        move_small(to, from, size);
        return destination;
    }

    /* The loops store aligned chunks. The two ragged ends are loaded first and stored last. */
    chunk first = *(const chunk *)from;
    chunk last = *(const chunk *)(from + size - CHUNK);
    if ((uintptr_t)to - (uintptr_t)from >= size) {
        size_t at = -(uintptr_t)to % CHUNK;
        for (; at + 4 * CHUNK <= size; at += 4 * CHUNK)
            move_four_chunks(to + at, from + at);
        for (; at + CHUNK <= size; at += CHUNK)
            *(chunk *)(to + at) = *(const chunk *)(from + at);
    } else {
        size_t end = size - ((uintptr_t)to + size) % CHUNK;
        for (; end >= 4 * CHUNK; end -= 4 * CHUNK)
            move_four_chunks(to + end - 4 * CHUNK, from + end - 4 * CHUNK);
        for (; end >= CHUNK; end -= CHUNK)
            *(chunk *)(to + end - CHUNK) = *(const chunk *)(from + end - CHUNK);
    }
    *(chunk *)to = first;
    *(chunk *)(to + size - CHUNK) = last;
    return destination;
}

void *memcpy(void *destination, const void *source, size_t size)
{
    return memmove(destination, source, size);
}

void *memset(void *destination, int value, size_t size)
{
    uint8_t *to = destination;
    chunk fill = (chunk){0} + (uint8_t)value;
    if (size < CHUNK) {
        move_small(to, (const uint8_t *)&fill, size);
        return destination;
    }

    size_t at = -(uintptr_t)to % CHUNK;
    *(chunk *)to = fill;
    for (; at + 4 * CHUNK <= size; at += 4 * CHUNK) {
        chunk *out = (chunk *)(to + at);
        out[0] = out[1] = out[2] = out[3] = fill;
    }
    for (; at + CHUNK <= size; at += CHUNK)
        *(chunk *)(to + at) = fill;
    *(chunk *)(to + size - CHUNK) = fill;
    return destination;
}

int memcmp(const void *left, const void *right, size_t size)
{
    const uint8_t *a = left, *b = right;
    size_t at = 0;
    while (at + sizeof(word64) <= size && *(const word64 *)(a + at) == *(const word64 *)(b + at))
        at += sizeof(word64);
    for (; at < size; at++) {
        if (a[at] != b[at])
            return a[at] - b[at];
    }
    return 0;
}
