/* What the keys do to a demo's state. */
#include <math.h>

#include "demos/common/controls.h"
#include "tests/arch/unit.h"

static bool sparkle;
static demo_state scene;
static controls user;
static uint64_t now = SECOND;

const demo this_demo = {
    .options = (const option[]){{"sparkle", OPTION_SWITCH, &sparkle, .key = 'k'}, {0}},
    .has_effects = true,
};

const platform_machine *platform_describe(void)
{
    static const platform_machine machine;
    return &machine;
}

static void hold(int key, bool down)
{
    key_set_put(&scene.input.held, key, down);
    controls_apply(&user, &scene,
                   &(tsr_input){down ? TSR_INPUT_PRESS : TSR_INPUT_RELEASE, .key = key}, now);
}

static const scene_options *press(const char *keys)
{
    for (; *keys; keys++) {
        hold(*keys, true);
        hold(*keys, false);
    }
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
    assert_string_equal(user.feedback, "strategy=bands");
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

/* Holds w for a second, with frames and repeats at these rates. Returns how far the eye went. */
static float walk_for_a_second(uint64_t frames, uint64_t repeats_a_frame)
{
    press("\b");
    assert_true(scene.camera.eye.z == 10);
    hold('w', true);
    for (uint64_t frame = 0; frame < frames; frame++) {
        now += SECOND / frames;
        for (uint64_t i = 0; i < repeats_a_frame; i++)
            controls_apply(&user, &scene, &(tsr_input){TSR_INPUT_REPEAT, .key = 'w'}, now);
        assert_true(controls_steer(&user, &scene, now));
    }
    hold('w', false);
    assert_false(controls_steer(&user, &scene, now += SECOND));
    return 10 - scene.camera.eye.z;
}

TEST(walking_goes_by_the_time_held_whatever_the_frames_and_repeats)
{
    assert_true(fabsf(walk_for_a_second(60, 0) - 6) < 0.001f);
    assert_true(fabsf(walk_for_a_second(5, 6) - 6) < 0.001f);
    press("\bw");
    assert_true(fabsf(scene.camera.eye.z - 9.8f) < 0.001f);
}

TEST(a_held_key_does_not_make_its_option_flicker)
{
    bool before = press("v")->stats;
    controls_apply(&user, &scene, &(tsr_input){TSR_INPUT_REPEAT, .key = 'v'}, now);
    assert_int_equal(scene.options.stats, before);
}

static camera drag_with(int button, int modifier)
{
    press("\b");
    hold(modifier, true);
    hold(button, true);
    controls_apply(&user, &scene, &(tsr_input){TSR_INPUT_MOVE, .dx = 10}, now);
    hold(button, false);
    hold(modifier, false);
    return scene.camera;
}

TEST(the_left_button_orbits_and_the_others_pan)
{
    assert_true(drag_with(TSR_KEY_ALT, TSR_KEY_CONTROL).eye.x == 0);
    camera orbited = drag_with(TSR_BUTTON_LEFT, TSR_KEY_ALT),
           panned = drag_with(TSR_BUTTON_RIGHT, TSR_KEY_ALT);
    assert_true(orbited.eye.x < -1 && orbited.target.x == 0);
    assert_true(panned.eye.x < -1 && panned.target.x == panned.eye.x);
    assert_true(drag_with(TSR_BUTTON_MIDDLE, TSR_KEY_ALT).target.x == panned.target.x);
    assert_true(drag_with(TSR_BUTTON_LEFT, TSR_KEY_SHIFT).target.x == panned.target.x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_count_doubles_up_to_all_and_starts_again),
        cmocka_unit_test(only_the_instruction_sets_that_the_cpu_has_come_up),
        cmocka_unit_test(a_key_steps_its_option_and_a_demos_own_comes_first),
        cmocka_unit_test(stepping_pauses_and_goes_by_frame_or_by_tile),
        cmocka_unit_test(walking_goes_by_the_time_held_whatever_the_frames_and_repeats),
        cmocka_unit_test(a_held_key_does_not_make_its_option_flicker),
        cmocka_unit_test(the_left_button_orbits_and_the_others_pan),
    };
    scene =
        (demo_state){scene_options_default(true),    .playing = &this_demo, .aspect = 1,
                     .subject.home.eye = {0, 0, 10}, .target.height = 100,  .quality.scale = 100};
    scene.options.orbit = 0;
    return jobs_start(5) != 5 || cmocka_run_group_tests(tests, NULL, NULL);
}
