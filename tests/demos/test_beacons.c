/* The game can be won, and can be lost. */
#include "demos/beacons/pilots.h"
#include "tests/arch/unit.h"

static world game;

static void play(uint32_t seed, bool trying)
{
    world_start(&game, seed);
    for (int i = 0; i < 120 * STEPS_PER_SECOND && game.outcome == PLAYING; i++) {
        world_step(&game, trying ? pilot_by_itself(&game) : (command){0});
        assert_true(level_distance(game.player.position, (tsr_vec3){0}) < FIELD_RADIUS);
    }
}

TEST(good_play_lights_every_beacon)
{
    for (uint32_t seed = 1; seed <= 5; seed++) {
        play(seed * 0x9e3779b9, true);
        assert_int_equal(game.outcome, WON);
        assert_int_equal(world_beacons_lit(&game), BEACON_COUNT);
        assert_true(game.score > 3000);
    }
}

TEST(standing_still_loses_with_no_score)
{
    play(0x9e3779b9, false);
    assert_int_equal(game.outcome, LOST);
    assert_int_equal(game.hearts, 0);
    assert_int_equal(game.score, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_play_lights_every_beacon),
        cmocka_unit_test(standing_still_loses_with_no_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
