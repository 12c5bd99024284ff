/* Held keys and repeats. This test is its own port. */
#include "core/base.h"
#include "core/input.h"
#include "tests/arch/unit.h"

static uint64_t now;
static const tsr_input *script;
static size_t remaining;
static input_state user;

uint64_t platform_nanoseconds(void)
{
    return now;
}

bool platform_poll(tsr_input *input)
{
    if (remaining == 0)
        return false;
    remaining--;
    *input = *script++;
    return true;
}

/* After `delay`, the port has `count` inputs. Returns how many of `kind` come out. */
static int count_after(uint64_t delay, const tsr_input *inputs, size_t count, uint32_t kind)
{
    now += delay;
    script = inputs;
    remaining = count;
    int found = 0;
    for (tsr_input input; input_next(&user, &input);)
        found += input.kind == kind;
    return found;
}

static const tsr_input down[] = {{TSR_INPUT_PRESS, .key = 'n'}, {TSR_INPUT_PRESS, .key = 'n'}};
static const tsr_input up[] = {{TSR_INPUT_RELEASE, .key = 'n'}};

TEST(a_held_key_repeats_after_a_delay_and_never_in_a_burst)
{
    assert_int_equal(count_after(SECOND, down, 2, TSR_INPUT_PRESS), 1);
    assert_true(key_set_has(&user.held, 'n'));
    assert_int_equal(count_after(SECOND / 10, NULL, 0, TSR_INPUT_REPEAT), 0);
    assert_int_equal(count_after(5 * SECOND, NULL, 0, TSR_INPUT_REPEAT), 1);
    assert_int_equal(count_after(SECOND / 10, NULL, 0, TSR_INPUT_REPEAT), 1);
}

TEST(a_release_behind_a_slow_frame_is_not_taken_for_a_long_press)
{
    assert_int_equal(count_after(5 * SECOND, up, 1, TSR_INPUT_REPEAT), 0);
    assert_false(key_set_has(&user.held, 'n'));
    assert_int_equal(count_after(0, up, 1, TSR_INPUT_RELEASE), 0);
}

TEST(buttons_are_held_and_do_not_repeat)
{
    count_after(0, &(tsr_input){TSR_INPUT_PRESS, .key = TSR_BUTTON_LEFT}, 1, TSR_INPUT_PRESS);
    assert_true(key_set_has(&user.held, TSR_BUTTON_LEFT));
    assert_int_equal(count_after(SECOND, NULL, 0, TSR_INPUT_REPEAT), 0);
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
