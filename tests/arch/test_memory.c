/* The memory map and the page tables, against models that take one page at a time. */
#include "arch/x86_64/bytes.h"
#include "arch/x86_64/pure/page_tables.h"
#include "unit.h"

#include <stdlib.h>

#define MIB (1ull << 20)
#define GIB (1ull << 30)
#define HEAP (1ull << 40)
#define DATA (PAGE_PRESENT | PAGE_WRITABLE | PAGE_NO_EXECUTE)

static page_table pool[160];
static page_tables tables;

static void start_tables(size_t capacity)
{
    memset(pool, 0, sizeof pool);
    tables = (page_tables){.pool = pool, .pool_address = 0x300000, .capacity = capacity};
}

/* As the CPU walks them: the 4 KiB page's address and flags, or 0. */
static uint64_t translate(uint64_t virtual)
{
    const page_table *table = pool;
    for (int level = 39;; level -= 9) {
        uint64_t entry = table->entries[virtual >> level & 511];
        if (!(entry & PAGE_PRESENT) || level == 12)
            return entry;
        if (entry & PAGE_LARGE) {
            assert_int_equal(level, 21);
            assert_int_equal((entry & PAGE_ADDRESS) % LARGE_PAGE_SIZE, 0);
            return (entry & ~PAGE_LARGE) + align_down(virtual % LARGE_PAGE_SIZE, PAGE_SIZE);
        }
        assert_int_equal(entry & ~PAGE_ADDRESS, PAGE_PRESENT | PAGE_WRITABLE);
        table = &pool[((entry & PAGE_ADDRESS) - tables.pool_address) / PAGE_SIZE];
    }
}

TEST(the_map_is_a_set_of_pages)
{
    enum {
        PAGES = 200
    };
    srandom(1);
    memory_map map = {0};
    bool model[2 * PAGES] = {0};
    for (int round = 0; round < 3000; round++) {
        uint64_t start = random() % (PAGES * PAGE_SIZE), size = random() % (8 * PAGE_SIZE);
        if (round % 3 == 0)
            start = align_down(start, PAGE_SIZE), size = align_down(size, PAGE_SIZE);
        bool add = random() % 3;
        (add ? memory_map_add : memory_map_remove)(&map, start, size);

        for (uint64_t i = 0, page = 0; i < sizeof model; i++, page += PAGE_SIZE) {
            if (add && page >= start && page + PAGE_SIZE <= start + size)
                model[i] = true;
            if (!add && size > 0 && page < start + size && page + PAGE_SIZE > start)
                model[i] = false;
            assert_int_equal(memory_map_contains(&map, page, PAGE_SIZE), model[i]);
        }
        for (size_t i = 1; i < map.count; i++)
            assert_true(map.ranges[i - 1].end < map.ranges[i].start);
    }
}

TEST(a_full_map_keeps_its_large_ranges_and_its_holes)
{
    memory_map map = {0};
    memory_map_add(&map, 0, 4 * GIB);
    for (uint64_t i = 0; i < 1000; i++)
        memory_map_remove(&map, 2 * i * PAGE_SIZE, 1);
    assert_int_equal(map.count, MEMORY_MAP_MAX_RANGES);
    assert_true(memory_map_contains(&map, 8 * MIB, 4 * GIB - 8 * MIB));
    for (uint64_t i = 0; i < 1000; i++)
        assert_false(memory_map_contains(&map, 2 * i * PAGE_SIZE, 1));
}

TEST(takes_pages_only_from_between_the_bounds)
{
    memory_map map = {0};
    memory_map_add(&map, 0, 0x11000);
    memory_map_add(&map, 0x9f000, MIB);
    const memory_range low = {0x10000, 0xa0000}, all = {1, UINT32_MAX};
    assert_int_equal(memory_map_take(&map, 0x2000, 0x10000, all), 0xa0000);
    assert_int_equal(memory_map_take(&map, PAGE_SIZE, PAGE_SIZE, low), 0x10000);
    assert_int_equal(memory_map_take(&map, PAGE_SIZE, PAGE_SIZE, low), 0x9f000);
    assert_int_equal(memory_map_take(&map, PAGE_SIZE, PAGE_SIZE, low), 0);
}

TEST(maps_a_framebuffer_far_above_4_gib)
{
    uint64_t physical = 448 * GIB + 3 * PAGE_SIZE, window = 2 * HEAP + 3 * PAGE_SIZE;
    uint64_t size = 3840 * 2160 * 4;
    start_tables(5); /* The root, two levels, and small pages for each ragged end. */
    const uint64_t kinds[] = {DATA | PAGE_UNCACHED, DATA | PAGE_WRITE_COMBINING};
    for (size_t kind = 0; kind < 2; kind++) {
        assert_true(page_tables_map(&tables, window, physical, size, kinds[kind]));
        for (uint64_t at = 0; at < size; at += PAGE_SIZE)
            assert_int_equal(translate(window + at), (physical + at) | kinds[kind]);
        assert_int_equal(translate(window - PAGE_SIZE), 0);
        assert_int_equal(translate(window + size), 0);
    }
}

TEST(a_guard_splits_a_large_page_and_leaves_the_rest)
{
    start_tables(3);
    assert_true(page_tables_map(&tables, HEAP, 6 * GIB, 4 * MIB, DATA));
    assert_false(page_tables_map(&tables, HEAP + MIB, 0, PAGE_SIZE, 0));
    assert_int_equal(translate(HEAP + MIB), (6 * GIB + MIB) | DATA);
    tables.capacity++;
    assert_true(page_tables_map(&tables, HEAP + MIB, 0, PAGE_SIZE, 0));
    for (uint64_t at = 0; at < 4 * MIB; at += PAGE_SIZE)
        assert_int_equal(translate(HEAP + at), at == MIB ? 0 : (6 * GIB + at) | DATA);
}

TEST(gathers_every_page_of_a_fragmented_map_once)
{
    enum {
        PAGES = 64 * MIB / PAGE_SIZE
    };
    srandom(2);
    for (int holes = 0; holes < 200; holes += 1 + holes / 2) {
        memory_map ram = {0};
        memory_map_add(&ram, 0, 64 * MIB);
        for (int i = 0; i < holes; i++)
            memory_map_remove(&ram, random() % (64 * MIB), random() % (MIB / 4));
        start_tables(3 + 32);
        uint64_t size = page_tables_gather(&tables, HEAP, &ram, GIB, 64 * MIB, DATA);

        uint8_t uses[PAGES] = {0};
        for (uint64_t at = 0; at < size; at += PAGE_SIZE) {
            assert_int_equal(translate(HEAP + at) & ~PAGE_ADDRESS, DATA);
            uses[(translate(HEAP + at) & PAGE_ADDRESS) / PAGE_SIZE]++;
        }
        for (uint64_t page = 0; page < PAGES; page++)
            assert_int_equal(uses[page], memory_map_contains(&ram, page * PAGE_SIZE, PAGE_SIZE));
    }
}

TEST(gathers_no_more_than_its_limits)
{
    memory_map ram = {0};
    memory_map_add(&ram, MIB, 1024 * GIB);
    start_tables(160);
    assert_int_equal(page_tables_gather(&tables, HEAP, &ram, 16 * GIB, MIB / 2, DATA),
                     16 * GIB + MIB / 2);
    assert_int_equal(tables.used, 1 + 17 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_is_a_set_of_pages),
        cmocka_unit_test(a_full_map_keeps_its_large_ranges_and_its_holes),
        cmocka_unit_test(takes_pages_only_from_between_the_bounds),
        cmocka_unit_test(maps_a_framebuffer_far_above_4_gib),
        cmocka_unit_test(a_guard_splits_a_large_page_and_leaves_the_rest),
        cmocka_unit_test(gathers_every_page_of_a_fragmented_map_once),
        cmocka_unit_test(gathers_no_more_than_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
