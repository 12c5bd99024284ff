/* The scalar functions against the C library, and the matrices against what they should do. */
#include "support.h"

static void assert_point(tsr_mat4 transform, tsr_vec3 from, tsr_vec3 to)
{
    const tsr_vec3 p = tsr_mat4_point(transform, from);
    assert_near(p.x, to.x, 1e-5);
    assert_near(p.y, to.y, 1e-5);
    assert_near(p.z, to.z, 1e-5);
}

TEST(elementary_functions_are_as_good_as_a_float_can_be)
{
    seed_random(18);
    for (uint32_t i = 0; i < repeats(100000); i++) {
        const float x = random_between(-1, 1) * exp2f((float)(i % 20));
        const float power = random_between(-126, 127), positive = exp2f(i % 2 ? power : power / 99);
        assert_near(tsr_sin(x), sin((double)x), 1e-7);
        assert_near(tsr_cos(x), cos((double)x), 1e-7);
        assert_near(tsr_exp2(power) / exp2((double)power), 1, 1e-7);
        const double logarithm = log2((double)positive);
        assert_near(tsr_log2(positive), logarithm, 1e-7 * fabs(logarithm));
        assert_true(tsr_sqrt(positive) == sqrtf(positive));
        assert_true(tsr_floor(x) == floorf(x));
    }
}

TEST(elementary_functions_have_their_exact_and_extreme_values)
{
    assert_true(tsr_sin(0) == 0 && tsr_cos(0) == 1);
    assert_true(tsr_exp2(0) == 1 && tsr_exp2(10) == 1024 && tsr_log2(0.125f) == -3);
    assert_true(tsr_exp2(-1000) == 0 && tsr_exp2(1000) == INFINITY);
    assert_true(tsr_floor(-0.5f) == -1 && tsr_floor(-3) == -3 && tsr_floor(1e30f) == 1e30f);
    assert_true(isnan(tsr_floor(NAN)) && isnan(tsr_sqrt(-1)) && isnan(tsr_sin(INFINITY)));
    assert_true(fabsf(tsr_sin(1e30f)) <= 1);
    for (int power = 40; power < 70; power++)
        assert_true(fabsf(tsr_sin(ldexpf(1.37f, power))) <= 1);
}

TEST(vectors_cross_and_normalise)
{
    const tsr_vec3 z = tsr_vec3_cross((tsr_vec3){2, 0, 0}, (tsr_vec3){0, 3, 0});
    assert_true(z.x == 0 && z.y == 0 && z.z == 6);
    const tsr_vec3 unit = tsr_vec3_normalize((tsr_vec3){0, -3, 4});
    assert_true(unit.x == 0 && unit.y == -0.6f && unit.z == 0.8f);
    assert_true(tsr_vec3_length(tsr_vec3_normalize((tsr_vec3){0, 0, 0})) == 0);
}

TEST(transforms_turn_anticlockwise_and_apply_from_the_right)
{
    const tsr_mat4 turn = tsr_mat4_rotation((tsr_vec3){0, 0, 5}, tsr_radians(90));
    const tsr_mat4 move = tsr_mat4_translation((tsr_vec3){1, 2, 3});
    const tsr_vec3 x = {1, 0, 0};
    assert_true(move.m[12] == 1 && move.m[14] == 3);
    assert_point(tsr_mat4_identity(), x, x);
    assert_point(turn, x, (tsr_vec3){0, 1, 0});
    assert_point(tsr_mat4_rotation((tsr_vec3){1, 1, 1}, tsr_radians(120)), (tsr_vec3){1, 2, 3},
                 (tsr_vec3){3, 1, 2});
    assert_point(tsr_mat4_multiply(move, turn), x, (tsr_vec3){1, 3, 3});
    assert_point(tsr_mat4_multiply(tsr_mat4_scaling((tsr_vec3){2, 3, 4}), move), x,
                 (tsr_vec3){4, 6, 12});
}

TEST(cameras_follow_opengl)
{
    const tsr_vec3 up = {0, 1, 0}, origin = {0, 0, 0};
    assert_point(tsr_mat4_look_at((tsr_vec3){5, 0, 0}, origin, up), (tsr_vec3){0, 2, -1},
                 (tsr_vec3){1, 2, -5});
    assert_point(tsr_mat4_look_at((tsr_vec3){0, 5, 0}, origin, up), (tsr_vec3){1, 0, -2},
                 (tsr_vec3){1, 2, -5});

    const tsr_mat4 lens = tsr_mat4_perspective(tsr_radians(90), 2, 1, 9);
    assert_point(lens, (tsr_vec3){2, 1, -1}, (tsr_vec3){1, 1, -1});
    assert_point(lens, (tsr_vec3){-18, 0, -9}, (tsr_vec3){-1, 0, 1});

    const tsr_mat4 flat = tsr_mat4_orthographic(1, 3, 10, 20, 2, 6);
    assert_point(flat, (tsr_vec3){1, 10, -2}, (tsr_vec3){-1, -1, -1});
    assert_point(flat, (tsr_vec3){3, 20, -6}, (tsr_vec3){1, 1, 1});
}

TEST(rectangles_intersect_without_overflow)
{
    const tsr_rect all = {INT32_MIN / 2, INT32_MIN / 2, INT32_MAX, INT32_MAX}, some = {3, 4, 5, 6};
    const tsr_rect shared = tsr_rect_intersect(all, some);
    assert_memory_equal(&shared, &some, sizeof some);
    const tsr_rect none = tsr_rect_intersect(some, (tsr_rect){INT32_MAX, 4, INT32_MAX, 6});
    assert_true(none.width == 0 && none.height == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(elementary_functions_are_as_good_as_a_float_can_be),
        GFX_TEST(elementary_functions_have_their_exact_and_extreme_values),
        GFX_TEST(vectors_cross_and_normalise),
        GFX_TEST(transforms_turn_anticlockwise_and_apply_from_the_right),
        GFX_TEST(cameras_follow_opengl),
        GFX_TEST(rectangles_intersect_without_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
