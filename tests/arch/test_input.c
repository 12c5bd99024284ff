/* PS/2 codes, and the queue that all devices feed. */
#include "arch/x86_64/pure/ps2_codes.h"
#include "unit.h"

static input_queue queue;

/* A press is its key, and a release the key's negative. The list ends with 0. */
static void assert_keys(const int *expected)
{
    for (tsr_input input; input_queue_take(&queue, &input); expected += *expected != 0)
        assert_int_equal(input.kind == TSR_INPUT_PRESS ? input.key : -input.key, *expected);
    assert_int_equal(*expected, 0);
}

static void assert_types(const char *bytes, const int *expected)
{
    ps2_keyboard keyboard = {0};
    key_set held = {0};
    input_queue_init(&queue, 640, 480);
    for (; *bytes; bytes++) {
        key_set keys = held;
        ps2_decode_key(&keyboard, (uint8_t)*bytes, &keys);
        input_queue_hold(&queue, &held, keys);
    }
    assert_keys(expected);
}

TEST(keys_go_down_and_up_and_the_keyboards_own_repeat_is_dropped)
{
    assert_types("\x01\x81\x02\x0b\x10\x1e\x1e\x1e\x9e\x2c\x32\x35\x39\x3b\x44\x58\x1c",
                 (int[]){TSR_KEY_ESCAPE, -TSR_KEY_ESCAPE, '1', '0', 'q', 'a', -'a', 'z', 'm', '/',
                         ' ', TSR_KEY_F1, TSR_KEY_F1 + 9, TSR_KEY_F12, '\n', 0});
}

TEST(a_key_is_released_as_it_was_pressed_whatever_shift_does)
{
    assert_types("\x2a\x0d\xaa\x8d", (int[]){TSR_KEY_SHIFT, '=', -TSR_KEY_SHIFT, -'=', 0});
}

/* With Num Lock on, a keyboard wraps the cursor keys in Shift codes that nobody pressed. */
TEST(extended_keys_are_not_taken_for_plain_ones)
{
    assert_types("\xe0\x2a\xe0\x48\x0d\xe0\xc8\xe0\xaa\xe0\x20\xe0\x4b\xe0\x51\x4e",
                 (int[]){TSR_KEY_UP, '=', -TSR_KEY_UP, TSR_KEY_LEFT, TSR_KEY_PAGE_DOWN, '+', 0});
}

TEST(the_keyboards_own_answers_and_pause_are_no_keys)
{
    assert_types("\xfa\xfe\xaa\xff\xe1\x1d\x45\xe1\x9d\xc5", (int[]){0});
}

TEST(a_mouse_packet_is_found_again_after_a_stray_byte)
{
    static const uint8_t bytes[] = {0x00, 0x29, 5, 0xfd, 0xff};
    ps2_mouse mouse = {.has_wheel = true};
    key_set buttons = {0};
    pointer_motion motion = {0};
    for (size_t i = 0; i < sizeof bytes; i++)
        assert_int_equal(ps2_decode_mouse(&mouse, bytes[i], &buttons, &motion), i == 4);
    assert_true(motion.x == 5 && motion.y == 3 && motion.wheel == 1);
    assert_true(key_set_has(&buttons, TSR_BUTTON_LEFT) && !key_set_has(&buttons, TSR_BUTTON_RIGHT));
}

static key_set only(int key)
{
    key_set keys = {0};
    key_set_put(&keys, key, true);
    return keys;
}

TEST(a_key_is_down_while_any_device_holds_it)
{
    key_set first = {0}, second = {0};
    input_queue_init(&queue, 640, 480);
    input_queue_hold(&queue, &first, only('w'));
    input_queue_hold(&queue, &second, only('w'));
    input_queue_hold(&queue, &first, only(0));
    assert_keys((int[]){'w', 0});
    input_queue_hold(&queue, &second, only(0));
    assert_keys((int[]){-'w', 0});
}

TEST(a_flood_leaves_no_key_stuck)
{
    key_set held = {0}, all = {0};
    input_queue_init(&queue, 640, 480);
    for (int key = 1; key < TSR_KEY_COUNT; key++)
        key_set_put(&all, key, true);
    for (int round = 0; round < 10; round++)
        input_queue_hold(&queue, &held, round % 2 ? only(0) : all);

    int balance[TSR_KEY_COUNT] = {0};
    for (tsr_input input; input_queue_take(&queue, &input);) {
        balance[input.key] += input.kind == TSR_INPUT_PRESS ? 1 : -1;
        assert_in_range(balance[input.key], 0, 1);
    }
    assert_memory_equal(balance, (int[TSR_KEY_COUNT]){0}, sizeof balance);
}

static void assert_moves(pointer_motion motion, int x, int y, int dx, int dy)
{
    tsr_input input;
    input_queue_move(&queue, motion);
    assert_true(input_queue_take(&queue, &input) && input.kind == TSR_INPUT_MOVE);
    assert_true(input.x == x && input.y == y && input.dx == dx && input.dy == dy);
}

TEST(the_pointer_stays_on_the_screen_and_a_mouse_still_turns_at_its_edge)
{
    input_queue_init(&queue, 640, 480);
    assert_moves((pointer_motion){.x = 400, .y = -10}, 639, 230, 400, -10);
    assert_moves((pointer_motion){true, TABLET_RANGE / 4, .y = TABLET_RANGE - 1}, 160, 479, -479,
                 249);
    input_queue_init(&queue, 3840, 2160);
    assert_moves((pointer_motion){.x = 1}, 1922, 1080, 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_go_down_and_up_and_the_keyboards_own_repeat_is_dropped),
        cmocka_unit_test(a_key_is_released_as_it_was_pressed_whatever_shift_does),
        cmocka_unit_test(extended_keys_are_not_taken_for_plain_ones),
        cmocka_unit_test(the_keyboards_own_answers_and_pause_are_no_keys),
        cmocka_unit_test(a_mouse_packet_is_found_again_after_a_stray_byte),
        cmocka_unit_test(a_key_is_down_while_any_device_holds_it),
        cmocka_unit_test(a_flood_leaves_no_key_stuck),
        cmocka_unit_test(the_pointer_stays_on_the_screen_and_a_mouse_still_turns_at_its_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
