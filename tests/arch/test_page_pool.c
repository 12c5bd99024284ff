/* The pages that a program's malloc takes and gives back. */
#include <stdlib.h>
#include <string.h>

#include "arch/x86_64/pure/page_pool.h"
#include "unit.h"

#define PAGE ((size_t)4096)
#define PAGES 512
#define SLOTS 16

static _Alignas(PAGE) char memory[PAGES * PAGE];
static size_t used;

static void *source(size_t size)
{
    if (size > sizeof memory - used)
        return NULL;
    used += size;
    return memory + used - size;
}

TEST(blocks_come_zeroed_never_overlap_and_join_up_again)
{
    page_pool pool = {.source = source};
    char *blocks[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    unsigned seed = 1;
    for (int step = 0; step < 2000 + SLOTS; step++) {
        int slot = step < 2000 ? rand_r(&seed) % SLOTS : step - 2000;
        if (blocks[slot]) {
            for (size_t i = 0; i < sizes[slot]; i += PAGE / 4)
                assert_int_equal(blocks[slot][i], slot + 1);
            page_pool_give(&pool, blocks[slot], sizes[slot]);
            blocks[slot] = NULL;
        } else if (step < 2000) {
            sizes[slot] = (1 + rand_r(&seed) % 12) * PAGE;
            blocks[slot] = page_pool_take(&pool, sizes[slot]);
            assert_non_null(blocks[slot]);
            for (size_t i = 0; i < sizes[slot]; i += 8)
                assert_int_equal(*(uint64_t *)(blocks[slot] + i), 0);
            memset(blocks[slot], slot + 1, sizes[slot]);
        }
    }
    assert_null(page_pool_take(&pool, sizeof memory + PAGE));
    assert_ptr_equal(page_pool_take(&pool, sizeof memory), memory);
    assert_null(page_pool_take(&pool, PAGE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_come_zeroed_never_overlap_and_join_up_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
