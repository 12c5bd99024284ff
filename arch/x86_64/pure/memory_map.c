#include "memory_map.h"

#include "arch/x86_64/bytes.h"

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t size_of(memory_range range)
{
    return range.end - range.start;
}

/* Firmware's numbers may add up to more than 64 bits. */
static memory_range addressable(uint64_t start, uint64_t size)
{
    start = smaller(start, PHYSICAL_LIMIT);
    return (memory_range){start, start + smaller(size, PHYSICAL_LIMIT - start)};
}

static void erase(memory_map *map, size_t index)
{
    map->count--;
    for (size_t i = index; i < map->count; i++)
        map->ranges[i] = map->ranges[i + 1];
}

/* `range` touches none that the map holds. */
static void insert(memory_map *map, memory_range range)
{
    if (range.start >= range.end)
        return;
    if (map->count == MEMORY_MAP_MAX_RANGES) {
        size_t smallest = 0;
        for (size_t i = 1; i < map->count; i++) {
            if (size_of(map->ranges[i]) < size_of(map->ranges[smallest]))
                smallest = i;
        }
        if (size_of(range) <= size_of(map->ranges[smallest]))
            return;
        erase(map, smallest);
    }
    size_t at = map->count++;
    for (; at > 0 && map->ranges[at - 1].start > range.start; at--)
        map->ranges[at] = map->ranges[at - 1];
    map->ranges[at] = range;
}

/* Erases the ranges that touch `range`, and returns it grown to cover them. */
static memory_range absorb(memory_map *map, memory_range range)
{
    for (size_t i = map->count; i-- > 0;) {
        memory_range other = map->ranges[i];
        if (other.start <= range.end && range.start <= other.end) {
            range = (memory_range){smaller(range.start, other.start), larger(range.end, other.end)};
            erase(map, i);
        }
    }
    return range;
}

void memory_map_add(memory_map *map, uint64_t start, uint64_t size)
{
    memory_range bytes = addressable(start, size);
    memory_range pages = {align_up(bytes.start, PAGE_SIZE), align_down(bytes.end, PAGE_SIZE)};
    if (pages.start < pages.end)
        insert(map, absorb(map, pages));
}

void memory_map_remove(memory_map *map, uint64_t start, uint64_t size)
{
    memory_range bytes = addressable(start, size);
    if (bytes.start == bytes.end)
        return;
    memory_range hole = {align_down(bytes.start, PAGE_SIZE), align_up(bytes.end, PAGE_SIZE)};
    memory_range around = absorb(map, hole);
    insert(map, (memory_range){around.start, hole.start});
    insert(map, (memory_range){hole.end, around.end});
}

bool memory_map_contains(const memory_map *map, uint64_t start, uint64_t size)
{
    for (size_t i = 0; i < map->count; i++) {
        memory_range range = map->ranges[i];
        if (range.start <= start && start < range.end)
            return size <= range.end - start;
    }
    return false;
}

uint64_t memory_map_take(memory_map *map, uint64_t size, uint64_t alignment, memory_range within)
{
    for (size_t i = 0; i < map->count; i++) {
        uint64_t start = align_up(larger(map->ranges[i].start, within.start), alignment);
        if (start + size <= smaller(map->ranges[i].end, within.end)) {
            memory_map_remove(map, start, size);
            return start;
        }
    }
    return 0;
}
