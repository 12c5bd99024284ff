/* Adapting to slow frames, and the percentiles of frame times. All times here are made up. */
#include "core/app/adapt.h"
#include "core/app/timing.h"
#include "core/base.h"
#include "demos/common/steadiness.h"
#include "tests/arch/unit.h"

typedef struct session {
    adapter adaptation;
    uint32_t changes;
    uint64_t last_frame;
    int narrow_cost; /* Percent more time that a frame takes with narrow vectors. */
} session;

/* Plays for a while on a machine where each level is `ratio` times as fast as the one before. */
static void play(session *run, uint64_t full_quality_time, uint64_t ratio, uint64_t seconds)
{
    run->changes = 0;
    for (uint64_t time = 0; time < seconds * SECOND; time += MAX(run->last_frame, SECOND / 60)) {
        uint32_t level = run->adaptation.ladder.level;
        run->last_frame = full_quality_time;
        for (uint32_t i = 0; i < level; i++)
            run->last_frame /= ratio;
        if (adapt_quality(&run->adaptation).narrow)
            run->last_frame = run->last_frame * (100 + run->narrow_cost) / 100;
        adapt_to_frame(&run->adaptation, run->last_frame, 720, true);
        run->changes += run->adaptation.ladder.level != level;
    }
}

TEST(a_fast_machine_keeps_full_quality_through_a_hiccup)
{
    session run = {0};
    adapt_to_frame(&run.adaptation, 400 * MILLISECOND, 720, true);
    play(&run, 20 * MILLISECOND, 2, 5);
    adapt_to_frame(&run.adaptation, 400 * MILLISECOND, 720, true);
    app_quality quality = adapt_quality(&run.adaptation);
    assert_int_equal(run.changes, 0);
    assert_true(quality.scale == 100 && quality.effects && quality.distance == 1);
}

TEST(a_slow_machine_soon_reaches_ten_frames_a_second_and_recovers)
{
    for (uint64_t time = 101 * MILLISECOND; time < 5 * SECOND; time += time / 2) {
        session run = {0};
        play(&run, time, 2, 10);
        assert_in_range(run.last_frame, 22 * MILLISECOND, 100 * MILLISECOND);
        play(&run, MILLISECOND, 2, 30);
        assert_int_equal(run.adaptation.ladder.level, 0);
    }
}

TEST(a_level_that_proved_too_slow_is_seldom_tried_again)
{
    session run = {0};
    play(&run, 150 * MILLISECOND, 5, 120);
    play(&run, 150 * MILLISECOND, 5, 120);
    assert_in_range(run.changes, 0, 4);
}

TEST(narrow_vectors_are_kept_only_where_they_are_faster)
{
    session emulator = {.narrow_cost = -40}, old_pc = {.narrow_cost = 80};
    play(&emulator, 130 * MILLISECOND, 2, 10);
    play(&old_pc, 130 * MILLISECOND, 2, 10);
    app_quality emulated = adapt_quality(&emulator.adaptation);
    app_quality native = adapt_quality(&old_pc.adaptation);
    assert_true(emulated.narrow && emulated.level == 0);
    assert_true(!native.narrow && native.level == 1);
}

TEST(percentiles_go_by_nearest_rank)
{
    static timing times, many;
    assert_int_equal(timing_percentile(&times, 50), 0);
    for (uint64_t i = 0; i < 100; i++)
        timing_add(&times, 1 + i * 37 % 100);
    assert_int_equal(timing_percentile(&times, 50), 50);
    assert_int_equal(timing_percentile(&times, 95), 95);

    for (uint64_t i = 0; i < 100000; i++)
        timing_add(&many, i);
    assert_in_range(timing_percentile(&many, 50), 49900, 50100);
    assert_in_range(timing_percentile(&many, 95), 94900, 95100);
}

/* A real machine, whose frame is a fixed part, a part that goes with the pixels, and the upscale.
 */
static app_quality play_natively(session *run, double fixed_ms, double pixel_ms, uint32_t rows,
                                 uint64_t seconds)
{
    run->changes = 0;
    for (uint64_t time = 0; time < seconds * SECOND; time += MAX(run->last_frame, SECOND / 60)) {
        app_quality quality = adapt_quality(&run->adaptation);
        double scale = quality.scale / 100.0,
               ms = fixed_ms + pixel_ms * scale * scale + (scale < 1);
        run->last_frame = (uint64_t)(ms * MILLISECOND) >> quality.level;
        adapt_to_frame(&run->adaptation, run->last_frame, rows, false);
        run->changes += adapt_quality(&run->adaptation).scale != quality.scale;
    }
    return adapt_quality(&run->adaptation);
}

TEST(a_pc_at_15_frames_a_second_reaches_60_by_scale_alone_and_stays_there)
{
    session run = {0};
    app_quality quality = play_natively(&run, 4, 62, 1080, 2);
    assert_true(quality.effects && quality.distance == 1 && quality.scale == 42);
    assert_true(run.last_frame <= SECOND / 60);
    play_natively(&run, 4, 62, 1080, 60);
    assert_int_equal(run.changes, 0);
    assert_int_equal(play_natively(&run, 1, 10, 1080, 2).scale, 100);
}

TEST(a_hiccup_costs_no_sharpness_and_nor_does_emulation_above_ten)
{
    session run = {0}, emulator = {0};
    adapt_to_frame(&run.adaptation, 2 * SECOND, 1080, false);
    play_natively(&run, 2, 12, 1080, 5);
    assert_int_equal(run.changes, 0);
    play(&emulator, 66 * MILLISECOND, 2, 10);
    assert_int_equal(adapt_quality(&emulator.adaptation).scale, 100);
}

TEST(sharpness_is_kept_where_giving_it_up_gains_nothing)
{
    session run = {0};
    play_natively(&run, 40, 3, 1080, 400);
    assert_int_equal(play_natively(&run, 40, 3, 1080, 60).scale, 100);
    assert_in_range(run.changes, 0, 3);
    assert_int_equal(play_natively(&(session){0}, 0, 80, 480, 3).scale, 85);
}

TEST(a_very_slow_pc_gives_up_more_to_reach_ten)
{
    session run = {0};
    assert_false(play_natively(&run, 300, 300, 1080, 30).effects);
    assert_true(run.last_frame <= 100 * MILLISECOND);
}

TEST(a_measurement_is_steady_once_its_warm_up_is_behind_it)
{
    steadiness settling = {0}, restless = {0};
    assert_false(steadiness_add(&settling, 3000));
    for (uint64_t i = 1; i <= STEADINESS_RUN; i++)
        assert_int_equal(steadiness_add(&settling, 990 + 20 * (i % 2)), i == STEADINESS_RUN);
    assert_true(settling.median == 990 && settling.spread > 1 && settling.spread < 1.02);

    for (uint64_t i = 0; i < 50; i++)
        assert_false(steadiness_add(&restless, 1000 + (i < 20 ? 100 : 900) * (i % 2)));
    assert_true(restless.spread == 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_machine_keeps_full_quality_through_a_hiccup),
        cmocka_unit_test(a_slow_machine_soon_reaches_ten_frames_a_second_and_recovers),
        cmocka_unit_test(a_level_that_proved_too_slow_is_seldom_tried_again),
        cmocka_unit_test(narrow_vectors_are_kept_only_where_they_are_faster),
        cmocka_unit_test(percentiles_go_by_nearest_rank),
        cmocka_unit_test(a_pc_at_15_frames_a_second_reaches_60_by_scale_alone_and_stays_there),
        cmocka_unit_test(a_hiccup_costs_no_sharpness_and_nor_does_emulation_above_ten),
        cmocka_unit_test(sharpness_is_kept_where_giving_it_up_gains_nothing),
        cmocka_unit_test(a_very_slow_pc_gives_up_more_to_reach_ten),
        cmocka_unit_test(a_measurement_is_steady_once_its_warm_up_is_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
