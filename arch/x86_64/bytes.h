/* Working on raw bytes without a C library. */
#ifndef ARCH_BYTES_H
#define ARCH_BYTES_H

#include <stddef.h>
#include <stdint.h>

void *memcpy(void *destination, const void *source, size_t size);
void *memmove(void *destination, const void *source, size_t size);
void *memset(void *destination, int value, size_t size);
int memcmp(const void *left, const void *right, size_t size);

/* Bytes that firmware or the boot loader wrote, and that are not trusted. */
typedef struct byte_view {
    const uint8_t *data;
    size_t size;
} byte_view;

/* The part of `view` at `offset`, or an empty view if it does not lie wholly inside. */
static inline byte_view view_part(byte_view view, size_t offset, size_t size)
{
    if (size == 0 || offset > view.size || size > view.size - offset)
        return (byte_view){0};
    return (byte_view){view.data + offset, size};
}

/*
 * A little-endian field of up to 8 bytes, at any alignment. Past the end it reads as 0, which is
 * also how ACPI marks a field as absent, so a short, old table needs no special case.
 */
static inline uint64_t view_read(byte_view view, size_t offset, size_t size)
{
    byte_view field = view_part(view, offset, size);
    uint64_t value = 0;
    for (size_t i = 0; i < field.size; i++)
        value |= (uint64_t)field.data[i] << 8 * i;
    return value;
}

/* `alignment` is a power of two. */
static inline uint64_t align_down(uint64_t value, uint64_t alignment)
{
    return value & ~(alignment - 1);
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return align_down(value + alignment - 1, alignment);
}

#endif
