/* Every width gives the scalar definition's bits, and that definition means what it says. */
#include <float.h>

#include "support.h"
#include "vectors.h"

static operands in;
static word out[VECTOR_VALUES];

static word awkward_value(void)
{
    const float floats[] = {NAN,     -NAN,     INFINITY, -INFINITY, 0,        -0.0f,   0.5f,
                            1.5f,    -2.5f,    1,        FLT_MAX,   -FLT_MAX, FLT_MIN, 1e-42f,
                            0x1p31f, -0x1p31f, 0x1p22f,  0x1p24f,   255.5f,   1e6f};
    const int32_t integers[] = {-1, 1, INT32_MAX, -0x7fff8000, 0x7fff7fff, 255, 256, 65536};
    switch (random_below(4)) {
    case 0:
        return (word){.f = floats[random_below(COUNT_OF(floats))]};
    case 1:
        return (word){.i = one_in(4) ? integers[random_below(COUNT_OF(integers))]
                                     : (int32_t)random_bits()};
    default:
        return (word){.f = random_between(-1, 1) * (one_in(2) ? 1 : 300)};
    }
}

static void every_width_gives_the_same_bits_as_one_lane(void **state)
{
    const tsr_simd simd = simd_of_case(state);
    const vector_operation *const widths[] = {operations_scalar, operations_sse2, operations_avx2,
                                              operations_avx512};
    static word expected[VECTOR_VALUES];
    for (uint32_t seed = 0; seed < repeats(20); seed++) {
        seed_random(seed);
        for (uint32_t i = 0; i < VECTOR_VALUES; i++) {
            in.a[i] = awkward_value();
            in.b[i] = one_in(16) ? in.a[i] : awkward_value();
            in.c[i] = awkward_value();
            in.d[i] = awkward_value();
        }
        for (const vector_operation *op = operations_scalar; op->name; op++) {
            op->run(&in, expected);
            widths[simd - TSR_SIMD_SCALAR][op - operations_scalar].run(&in, out);
            for (uint32_t i = 0; i < VECTOR_VALUES; i++) {
                /* Which of two NaNs an operation passes on is the compiler's choice. */
                if (out[i].i != expected[i].i &&
                    !(op->gives_floats && isnan(out[i].f) && isnan(expected[i].f)))
                    fail_msg("%s(%08x, %08x) with simd %u is %08x, not %08x", op->name, in.a[i].i,
                             in.b[i].i, simd, out[i].i, expected[i].i);
            }
        }
    }
}

static void run(const char *name)
{
    const vector_operation *op = operations_scalar;
    while (strcmp(op->name, name) != 0)
        op++;
    op->run(&in, out);
}

static word of_floats(const char *name, float a, float b, float c, float d)
{
    in.a->f = a;
    in.b->f = b;
    in.c->f = c;
    in.d->f = d;
    run(name);
    return *out;
}

static word of_two(const char *name, float a, float b)
{
    return of_floats(name, a, b, 0, 0);
}

static uint32_t of_integers(const char *name, uint32_t a, uint32_t b)
{
    in.a->i = (int32_t)a;
    in.b->i = (int32_t)b;
    run(name);
    return (uint32_t)out->i;
}

TEST(nan_and_out_of_range_values_have_one_meaning)
{
    assert_true(of_two("min", NAN, 2).f == 2 && isnan(of_two("min", 2, NAN).f));
    assert_true(of_two("max", NAN, 2).f == 2 && isnan(of_two("max", 2, NAN).f));
    assert_true(signbit(of_two("max", 0, -0.0f).f) && !signbit(of_two("min", -0.0f, 0).f));
    assert_true(of_two("clamp", NAN, 0).f == -2 && of_two("clamp", INFINITY, 0).f == 3);
    assert_false(of_two("less", NAN, 1).i || of_two("less_equal", 1, NAN).i ||
                 of_two("equal", NAN, NAN).i);
    assert_true(of_two("round", 2.5f, 0).i == 2 && of_two("round", -3.5f, 0).i == -4);
    assert_true(of_two("round", NAN, 0).i == INT32_MIN && of_two("round", 3e9f, 0).i == INT32_MIN);
    assert_true(of_two("exp2", 999, 0).f == 0x1p127f && of_two("exp2", -999, 0).f == 0x1p-126f);
    assert_true(isfinite(of_two("rough_rsqrt", 0, 0).f) && of_two("normalize", 0, 0).f == 0);
    assert_int_equal((uint32_t)of_floats("pack_color", NAN, 1e6f, -1e6f, 0.5f).i, 0x8000ff00);
}

TEST(halves_and_colours_mean_what_they_say)
{
    assert_int_equal(of_integers("halves_add", 0x0001ffff, 0x00010002), 0x00020001);
    assert_int_equal(of_integers("halves_sub", 0x00050000, 0x00010001), 0x0004ffff);
    assert_int_equal(of_integers("halves_mul", 0x0100fffe, 0x01010003), 0x0100fffa);
    assert_int_equal(of_integers("halves_mul_high", 0xffff8000, 0xffff0006), 0xfffe0003);
    assert_int_equal(of_integers("halves_high_twice", 0x80017002, 0), 0x80018001);
    assert_int_equal(of_integers("halves_dot", 0x0100fffe, 0x01010003), 256 * 257 - 6);
    assert_int_equal(of_integers("shift_right", 0x80000000, 0), 0x01000000);
    assert_int_equal(of_integers("tint", 0x80ff40c8, 0xff8000ff), 0x808000c8);
    for (uint32_t byte = 0; byte < 256; byte++)
        assert_int_equal(of_integers("repack_color", byte * 0x01030507, 0), byte * 0x01030507);
}

TEST(geometry_and_sampling_mean_what_they_say)
{
    assert_true(of_floats("triple", 1, 2, 4, 3).f == -10 + 10 * 5 + 100 * 0);
    assert_true(of_floats("direction", 1, 2, 3, 0).f == 2 + 12 + 30);
    assert_true(of_floats("point", 1, 2, 3, 0).f == (3 + 14 + 33 + 15) + (4 + 16 + 36 + 16));
    assert_true(of_floats("mix", 2, 10, 0.25f, 0).f == 4);
    assert_near(of_floats("normalize", 2, 3, 6, 0).f, 2.0 / 7, 1e-6);
    assert_int_equal(of_floats("level_sample", 0.75f, 0.25f, -1, 0).i, 0xffffff);
    assert_int_equal(of_floats("level_sample", 0.25f, 0.25f, 0.25f, 0).i, 0x40);
    assert_int_equal(of_floats("level_sample", 0.75f, 0.25f, 9, 0).i, 0xff);
    assert_true(of_two("depth_sample", 0.34f, 0.49f).f == 1);
    assert_true(of_two("depth_sample", 0.32f, 0.51f).f == 3);
    assert_true(of_two("depth_sample", 9, 9).f == 5 && of_two("depth_sample", NAN, -9).f == 0);
}

TEST(a_batch_of_lookups_gives_what_each_gives_alone)
{
    seed_random(5);
    word *const arrays[] = {in.a, in.b, in.c, in.d};
    for (uint32_t i = 0; i < 4 * VECTOR_VALUES; i++)
        arrays[i % 4][i / 4].i = (int32_t)random_bits();
    run("batch_error");
    for (uint32_t i = 0; i < VECTOR_VALUES; i++)
        assert_int_equal(out[i].i, 0);
}

static double inverse_root(double x)
{
    return 1 / sqrt(x);
}

TEST(elementary_functions_are_as_accurate_as_they_claim)
{
    const struct {
        const char *name;
        double (*exact)(double);
        float low, high;
        bool of_powers;
        double absolute, relative;
    } claims[] = {
        {"floor", floor, -0x1p22f, 0x1p22f, false, 0, 0},
        {"floor", floor, -3, 3, false, 0, 0},
        {"nearest", rint, -0x1p22f, 0x1p22f, false, 0, 0},
        {"rough_rsqrt", inverse_root, -120, 120, true, 0, 1e-3},
        {"rsqrt", inverse_root, -120, 120, true, 0, 2e-6},
        {"exp2", exp2, -126, 127, false, 0, 1e-5},
        {"log2", log2, -126, 127, true, 1e-5, 0},
        {"sin", sin, -20, 20, false, 1e-5, 0},
        {"cos", cos, -20, 20, false, 1e-5, 0},
    };
    seed_random(19);
    for (size_t i = 0; i < repeats(20) * COUNT_OF(claims); i++) {
        const size_t c = i % COUNT_OF(claims);
        for (uint32_t k = 0; k < VECTOR_VALUES; k++) {
            const float x = random_between(claims[c].low, claims[c].high);
            in.a[k].f = claims[c].of_powers ? exp2f(x) : x;
        }
        run(claims[c].name);
        for (uint32_t k = 0; k < VECTOR_VALUES; k++) {
            const double exact = claims[c].exact(in.a[k].f);
            if (!(fabs(out[k].f - exact) <= claims[c].absolute + claims[c].relative * exact))
                fail_msg("%s(%.9g) is %.9g, not %.9g", claims[c].name, in.a[k].f, out[k].f, exact);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VECTOR_CASES(every_width_gives_the_same_bits_as_one_lane),
        GFX_TEST(nan_and_out_of_range_values_have_one_meaning),
        GFX_TEST(halves_and_colours_mean_what_they_say),
        GFX_TEST(geometry_and_sampling_mean_what_they_say),
        GFX_TEST(a_batch_of_lookups_gives_what_each_gives_alone),
        GFX_TEST(elementary_functions_are_as_accurate_as_they_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
