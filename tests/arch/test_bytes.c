/* The kernel's memory functions, under other names, against the C library's. */
#include "unit.h"

#include <string.h>

void *kernel_memcpy(void *destination, const void *source, size_t size);
void *kernel_memmove(void *destination, const void *source, size_t size);
void *kernel_memset(void *destination, int value, size_t size);
int kernel_memcmp(const void *left, const void *right, size_t size);

enum {
    LONGEST = 170,
    ROOM = 3 * LONGEST
};

static uint8_t ours[ROOM], theirs[ROOM];

static void fill_both(void)
{
    for (size_t i = 0; i < ROOM; i++)
        ours[i] = theirs[i] = i % 251;
}

TEST(moves_at_every_size_alignment_and_overlap)
{
    static const int distances[] = {-LONGEST, -65, -64, -17, -16, -15, -1,
                                    0,        1,   7,   16,  33,  63,  150};
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t to = LONGEST; to < LONGEST + 16; to++) {
            for (size_t i = 0; i < sizeof distances / sizeof distances[0]; i++) {
                size_t from = to + distances[i];
                fill_both();
                void *result = (i ? kernel_memmove : kernel_memcpy)(ours + to, ours + from, size);
                memmove(theirs + to, theirs + from, size);
                assert_ptr_equal(result, ours + to);
                assert_int_equal(memcmp(ours, theirs, ROOM), 0);
            }
        }
    }
}

TEST(sets_at_every_size_and_alignment)
{
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t to = 16; to < 32; to++) {
            fill_both();
            assert_ptr_equal(kernel_memset(ours + to, 0x1fd, size), ours + to);
            memset(theirs + to, 0xfd, size);
            assert_int_equal(memcmp(ours, theirs, ROOM), 0);
        }
    }
}

TEST(the_first_difference_decides_as_unsigned)
{
    for (size_t at = 0; at < 40; at++) {
        fill_both();
        ours[at] = theirs[at + 1] = 0xff;
        assert_int_equal(kernel_memcmp(ours, theirs, at), 0);
        for (size_t size = at + 1; size < 50; size++) {
            assert_true(kernel_memcmp(ours, theirs, size) > 0);
            assert_true(kernel_memcmp(theirs, ours, size) < 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_at_every_size_alignment_and_overlap),
        cmocka_unit_test(sets_at_every_size_and_alignment),
        cmocka_unit_test(the_first_difference_decides_as_unsigned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
