/* A set of whole pages of physical memory. */
#ifndef ARCH_MEMORY_MAP_H
#define ARCH_MEMORY_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PAGE_SIZE 4096ull
#define LARGE_PAGE_SIZE (512 * PAGE_SIZE)
#define PHYSICAL_LIMIT (1ull << 52) /* No x86-64 CPU has more address bits. */
#define MEMORY_MAP_MAX_RANGES 256

typedef struct memory_range {
    uint64_t start, end; /* `end` is exclusive. */
} memory_range;

/*
 * The ranges are sorted, and no two touch. All zero is the empty set. A map that would need more
 * ranges forgets its smallest, so it may lose free memory but never gains reserved memory.
 */
typedef struct memory_map {
    size_t count;
    memory_range ranges[MEMORY_MAP_MAX_RANGES];
} memory_map;

/* Adds the pages that lie wholly inside these bytes. */
void memory_map_add(memory_map *map, uint64_t start, uint64_t size);

/* Removes every page that holds one of these bytes. */
void memory_map_remove(memory_map *map, uint64_t start, uint64_t size);

bool memory_map_contains(const memory_map *map, uint64_t start, uint64_t size);

/*
 * Removes the first `size` bytes that lie `within` a range, at a multiple of `alignment`, which is
 * at least a page. Returns their address, or 0 if there are none, so the range must leave 0 out.
 */
uint64_t memory_map_take(memory_map *map, uint64_t size, uint64_t alignment, memory_range within);

#endif
