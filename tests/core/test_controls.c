/* What the keys do to a demo's state. */
#include "demos/common/controls.h"
#include "tests/arch/unit.h"

static bool sparkle;
static demo_state scene;
static controls input_state;

const demo this_demo = {
    .options = (const option[]){{"sparkle", OPTION_SWITCH, &sparkle, .key = 'k'}, {0}},
    .has_effects = true,
};

const platform_machine *platform_describe(void)
{
    static const platform_machine machine;
    return &machine;
}

static const scene_options *press(const char *keys)
{
    for (; *keys; keys++)
        controls_apply(&input_state, &scene, &(platform_input){INPUT_KEY, .key = *keys});
    return &scene.options;
}

TEST(the_cpu_count_doubles_up_to_all_and_starts_again)
{
    static const uint32_t counts[] = {1, 2, 4, 5, 1};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        press("c");
        assert_int_equal(demo_settings(&scene).tasks, counts[i]);
    }
}

TEST(only_the_instruction_sets_that_the_cpu_has_come_up)
{
    for (tsr_simd simd = TSR_SIMD_SCALAR; simd <= tsr_simd_best(); simd++)
        assert_int_equal(press("i")->simd, simd);
    assert_int_equal(press("i")->simd, TSR_SIMD_SCALAR);
}

TEST(a_key_steps_its_option_and_a_demos_own_comes_first)
{
    assert_int_equal(press("r")->strategy, TSR_STRATEGY_BANDS);
    assert_string_equal(input_state.feedback, "strategy=bands");
    assert_int_equal(press("ll")->shading, SHADING_PBR);
    assert_false(press("k")->shadows);
    assert_true(sparkle);
}

TEST(stepping_pauses_and_goes_by_frame_or_by_tile)
{
    static const demo_event events[] = {{.work.stage = TSR_STAGE_GEOMETRY},
                                        {.work.stage = TSR_STAGE_TILE},
                                        {.work.stage = TSR_STAGE_CLEAR}};
    assert_true(press("nn")->pause);
    assert_int_equal(scene.frame, 2);

    scene.trace = (demo_trace){.events = events, .event_count = COUNT_OF(events)};
    assert_int_equal(press("..")->step, 2);
    assert_int_equal(press(".")->step, 0);
    assert_int_equal(press(". ")->step, 0);
    assert_false(scene.options.pause);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_count_doubles_up_to_all_and_starts_again),
        cmocka_unit_test(only_the_instruction_sets_that_the_cpu_has_come_up),
        cmocka_unit_test(a_key_steps_its_option_and_a_demos_own_comes_first),
        cmocka_unit_test(stepping_pauses_and_goes_by_frame_or_by_tile),
    };
    scene.options = scene_options_default(true);
    return jobs_start(5) != 5 || cmocka_run_group_tests(tests, NULL, NULL);
}
