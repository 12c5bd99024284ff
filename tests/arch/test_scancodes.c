#include "arch/x86_64/pure/scancodes.h"
#include "core/platform.h"
#include "unit.h"

/* `keys` ends with 0. */
static void assert_types(const char *bytes, const int *keys)
{
    scancode_decoder decoder = {0};
    for (; *bytes; bytes++) {
        int key = scancode_decode(&decoder, (uint8_t)*bytes);
        if (key) {
            assert_int_equal(key, *keys);
            keys += *keys != 0;
        }
    }
    assert_int_equal(*keys, 0);
}

TEST(presses_count_and_releases_do_not)
{
    assert_types("\x01\x81\x02\x0b\x10\x1e\x1e\x9e\x2c\x32\x35\x39\x3b\x1c",
                 (int[]){KEY_ESCAPE, '1', '0', 'q', 'a', 'a', 'z', 'm', '/', ' ', KEY_F1, '\n', 0});
}

TEST(shift_changes_signs_and_not_letters)
{
    assert_types("\x2a\x35\x0d\x1e\xaa\x0d\x36\x33\xb6\x33",
                 (int[]){'?', '+', 'a', '=', '<', ',', 0});
}

/* With Num Lock on, a keyboard wraps the cursor keys in Shift codes that nobody pressed. */
TEST(extended_keys_are_not_taken_for_plain_ones)
{
    assert_types("\xe0\x2a\xe0\x48\x0d\xe0\xc8\xe0\xaa\xe0\x20\xe0\x4b\xe0\x51\x4e",
                 (int[]){KEY_UP, '=', KEY_LEFT, KEY_PAGE_DOWN, '+', 0});
}

TEST(the_keyboards_own_answers_are_no_keys)
{
    assert_types("\xfa\xfe\xaa\xff\xe1\x1d\x45\xe1\x9d\xc5", (int[]){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presses_count_and_releases_do_not),
        cmocka_unit_test(shift_changes_signs_and_not_letters),
        cmocka_unit_test(extended_keys_are_not_taken_for_plain_ones),
        cmocka_unit_test(the_keyboards_own_answers_are_no_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
