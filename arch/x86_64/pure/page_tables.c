#include "page_tables.h"

#include "arch/x86_64/bytes.h"

/* An entry at each level covers 1 << level bytes. */
enum {
    LEVEL_PML4 = 39,
    LEVEL_DIRECTORY = 21,
    LEVEL_TABLE = 12,
    LEVEL_STEP = 9
};

static bool points_to_table(uint64_t entry)
{
    return (entry & (PAGE_PRESENT | PAGE_LARGE)) == PAGE_PRESENT;
}

/* The table under `entry`, made if need be. A large page is split into the same small ones. */
static page_table *table_under(page_tables *tables, uint64_t *entry)
{
    if (points_to_table(*entry))
        return &tables->pool[((*entry & PAGE_ADDRESS) - tables->pool_address) / PAGE_SIZE];
    if (tables->used + 1 >= tables->capacity)
        return NULL;

    page_table *table = &tables->pool[++tables->used];
    if (*entry & PAGE_PRESENT) {
        for (size_t i = 0; i < PAGE_TABLE_ENTRIES; i++)
            table->entries[i] = (*entry & ~PAGE_LARGE) + i * PAGE_SIZE;
    }
    /* Only the last level restricts access. */
    *entry = (tables->pool_address + tables->used * PAGE_SIZE) | PAGE_PRESENT | PAGE_WRITABLE;
    return table;
}

static uint64_t *entry_for(page_tables *tables, uint64_t virtual, unsigned wanted_level)
{
    page_table *table = tables->pool;
    for (unsigned level = LEVEL_PML4; table; level -= LEVEL_STEP) {
        uint64_t *entry = &table->entries[(virtual >> level) % PAGE_TABLE_ENTRIES];
        if (level == wanted_level)
            return entry;
        table = table_under(tables, entry);
    }
    return NULL;
}

bool page_tables_map(page_tables *tables, uint64_t virtual, uint64_t physical, uint64_t size,
                     uint64_t flags)
{
    for (uint64_t done = 0; done < size;) {
        uint64_t page = virtual + done, frame = physical + done;
        uint64_t *entry = entry_for(tables, page, LEVEL_DIRECTORY);
        bool large = entry && !points_to_table(*entry) && size - done >= LARGE_PAGE_SIZE &&
                     (page | frame) % LARGE_PAGE_SIZE == 0;
        if (!large)
            entry = entry_for(tables, page, LEVEL_TABLE);
        if (!entry)
            return false;
        *entry = flags ? frame | flags | (large ? PAGE_LARGE : 0) : 0;
        done += large ? LARGE_PAGE_SIZE : PAGE_SIZE;
    }
    return true;
}

/* The part of `range` that large pages cover. If there is none it is empty, at the range's end. */
static memory_range large_part(memory_range range)
{
    uint64_t start = align_up(range.start, LARGE_PAGE_SIZE);
    uint64_t end = align_down(range.end, LARGE_PAGE_SIZE);
    return start < end ? (memory_range){start, end} : (memory_range){range.end, range.end};
}

/* Maps as much of `part` as fits at the start of `room`, and takes that off it. */
static void append(page_tables *tables, memory_range *room, memory_range part, uint64_t flags)
{
    uint64_t size = part.end - part.start;
    if (size > room->end - room->start)
        size = room->end - room->start;
    if (page_tables_map(tables, room->start, part.start, size, flags))
        room->start += size;
}

uint64_t page_tables_gather(page_tables *tables, uint64_t virtual, const memory_map *ram,
                            uint64_t large_limit, uint64_t small_limit, uint64_t flags)
{
    /* From the top down: a firmware bug is likeliest in low memory, which is then used last. */
    memory_range room = {virtual, virtual + large_limit};
    for (size_t i = ram->count; i-- > 0;)
        append(tables, &room, large_part(ram->ranges[i]), flags);

    room.end = room.start + small_limit;
    for (size_t i = ram->count; i-- > 0;) {
        memory_range range = ram->ranges[i], large = large_part(range);
        append(tables, &room, (memory_range){large.end, range.end}, flags);
        append(tables, &room, (memory_range){range.start, large.start}, flags);
    }
    return room.start - virtual;
}
