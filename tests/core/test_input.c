/* Held keys and repeats. This test is its own port. */
#include "core/base.h"
#include "core/input.h"
#include "tests/arch/unit.h"

static uint64_t now;
static const platform_input *script;
static size_t remaining;
static input_state user;

uint64_t platform_nanoseconds(void)
{
    return now;
}

bool platform_poll(platform_input *input)
{
    if (remaining == 0)
        return false;
    remaining--;
    *input = *script++;
    return true;
}

/* After `delay`, the port has `count` inputs. Returns how many of `kind` come out. */
static int count_after(uint64_t delay, const platform_input *inputs, size_t count, uint32_t kind)
{
    now += delay;
    script = inputs;
    remaining = count;
    int found = 0;
    for (platform_input input; input_next(&user, &input);)
        found += input.kind == kind;
    return found;
}

static const platform_input down[] = {{INPUT_PRESS, .key = 'n'}, {INPUT_PRESS, .key = 'n'}};
static const platform_input up[] = {{INPUT_RELEASE, .key = 'n'}};

TEST(a_held_key_repeats_after_a_delay_and_never_in_a_burst)
{
    assert_int_equal(count_after(SECOND, down, 2, INPUT_PRESS), 1);
    assert_true(key_set_has(&user.held, 'n'));
    assert_int_equal(count_after(SECOND / 10, NULL, 0, INPUT_REPEAT), 0);
    assert_int_equal(count_after(5 * SECOND, NULL, 0, INPUT_REPEAT), 1);
    assert_int_equal(count_after(SECOND / 10, NULL, 0, INPUT_REPEAT), 1);
}

TEST(a_release_behind_a_slow_frame_is_not_taken_for_a_long_press)
{
    assert_int_equal(count_after(5 * SECOND, up, 1, INPUT_REPEAT), 0);
    assert_false(key_set_has(&user.held, 'n'));
    assert_int_equal(count_after(0, up, 1, INPUT_RELEASE), 0);
}

TEST(buttons_are_held_and_do_not_repeat)
{
    count_after(0, &(platform_input){INPUT_PRESS, .key = BUTTON_LEFT}, 1, INPUT_PRESS);
    assert_true(key_set_has(&user.held, BUTTON_LEFT));
    assert_int_equal(count_after(SECOND, NULL, 0, INPUT_REPEAT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_key_repeats_after_a_delay_and_never_in_a_burst),
        cmocka_unit_test(a_release_behind_a_slow_frame_is_not_taken_for_a_long_press),
        cmocka_unit_test(buttons_are_held_and_do_not_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
