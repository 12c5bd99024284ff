#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/scan.h"
#include "core/scene_options.h"
#include "tests/arch/unit.h"

static scene_options options;
static char message[768], name[8];
static const option extra[] = {{"name", OPTION_TEXT, name, .max = sizeof name}, {0}};

static bool parse(const char *line)
{
    text error = text_in(message, sizeof message);
    options = scene_options_default(true);
    return scene_options_parse(&options, extra, line, &error);
}

TEST(every_scene_option_is_read)
{
    assert_true(
        parse("  size=1x8192 cpus=3 simd=avx512 strategy=reference frames=7 exit=reboot\t"
              "hud=off overlay=timeline tile=16 binning=box bin-memory=64K shading=pbr "
              "shadows=on msaa=4 eye=-10,2,.5 target=+1e3,0,-2.5E-1 fov=30 near=0.1 far=100 "
              "orbit=-0.25 wc=off\r\n"));
    assert_true(options.size[0] == 1 && options.size[1] == 8192);
    assert_true(options.cpus == 3 && options.frames == 7 && options.exit == EXIT_REBOOT);
    assert_true(options.simd == TSR_SIMD_AVX512 && options.strategy == TSR_STRATEGY_REFERENCE);
    assert_true(!options.hud && options.overlay == OVERLAY_TIMELINE && !options.write_combining);
    assert_true(options.tile == 16 && options.binning == TSR_BINNING_BOX);
    assert_int_equal(options.bin_memory, 65536);
    assert_true(options.shading == SHADING_PBR && options.shadows && options.msaa == 4);
    assert_memory_equal(options.eye, ((double[]){-10, 2, 0.5}), sizeof options.eye);
    assert_memory_equal(options.target, ((double[]){1000, 0, -0.25}), sizeof options.target);
    assert_true(options.fov == 30 && options.near == 0.1 && options.far == 100);
    assert_true(options.orbit == -0.25);
}

TEST(the_later_word_wins)
{
    assert_true(parse("bin-memory=70000 tile=16 bin-memory=2M"));
    assert_int_equal(options.bin_memory, 2 << 20);
    assert_false(option_is_set(options.eye[0]));
}

TEST(a_large_size_is_kept_whole)
{
    assert_true(parse("bin-memory=64G"));
    assert_int_equal(options.bin_memory, 1ull << 36);
    assert_true(parse("bin-memory=4097m"));
    assert_int_equal(options.bin_memory, 4097ull << 20);
}

TEST(a_bad_value_is_named_with_what_is_allowed_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"simd=neon", "auto, scalar, sse2, avx2, avx512"},
        {"simd=avx", "auto, scalar"},
        {"hud", "off, on"},
        {"hud=", "off, on"},
        {"tile=48", "16, 32, 64"},
        {"msaa=2", "1, 4"},
        {"size=0x10", "1 to 8192"},
        {"size=8193x1", "1 to 8192"},
        {"size=640", "WxH"},
        {"size=640x480x32", "WxH"},
        {"cpus=0", "from 1"},
        {"cpus=-1", "from 1"},
        {"frames=4294967297", "to 4294967295"},
        {"frames=18446744073709551617", "to 4294967295"},
        {"frames=1.5", "whole number"},
        {"bin-memory=63K", "from 64K"},
        {"bin-memory=17592186044417M", "to 64G"},
        {"bin-memory=65537M", "to 64G"},
        {"bin-memory=17179869185G", "to 64G"},
        {"bin-memory=1MB", "K, M or G"},
        {"eye=1,2", "X,Y,Z"},
        {"eye=1,2,3,", "X,Y,Z"},
        {"eye=1,nan,3", "X,Y,Z"},
        {"eye=1,1e999,3", "X,Y,Z"},
        {"fov=180", "to 179"},
        {"fov=.", "a number"},
        {"fov=1e", "a number"},
        {"fov=1.2.3", "a number"},
        {"near=0", "a number"},
        {"name=%4", "percent-encoded"},
        {"name=01234567", "at most 7 bytes"},
        {"name=a%00", "percent-encoded"},
    };
    scene_options untouched = scene_options_default(true);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char option_name[32];
        snprintf(option_name, sizeof option_name, "option %.*s;", (int)strcspn(cases[i][0], "="),
                 cases[i][0]);
        assert_false(parse(cases[i][0]));
        assert_non_null(strstr(message, option_name));
        assert_non_null(strstr(message, cases[i][1]));
        assert_memory_equal(options.size, untouched.size, sizeof options.size);
        assert_memory_equal(options.eye, untouched.eye, sizeof options.eye);
    }
}

TEST(an_unknown_option_lists_them_all_and_the_rest_still_apply)
{
    char line[600];
    snprintf(line, sizeof line, "%%s%0500d=1 tile=5 exit=poweroff", 0);
    assert_false(parse(line));
    assert_non_null(strstr(message, "unknown option '%s000"));
    assert_non_null(strstr(message, "allowed: size, fill, cpus,"));
    assert_string_equal(strrchr(message, ','), ", name");
    assert_int_equal(options.exit, EXIT_POWEROFF);
}

TEST(contradictions_are_refused)
{
    assert_false(parse("near=2 far=2"));
    assert_string_equal(message, "option near (2) must be less than far (2)");
    assert_false(parse("near=1 far=1.00000001"));
    assert_false(parse("eye=1,2,3 target=1,2,3"));
    assert_true(parse("eye=1,2,3 near=1e9"));
}

TEST(text_is_decoded_and_never_cut)
{
    assert_true(parse("name=a%20%22=%c3%A9"));
    assert_string_equal(name, "a \"=\xc3\xa9");
    assert_true(parse("name=%30123456"));
    assert_false(parse("name=abcdefghij"));
    assert_string_equal(name, "0123456");
}

TEST(numbers_of_fifteen_digits_are_read_as_strtod_reads_them)
{
    srandom(5);
    for (int round = 0; round < 20000; round++) {
        char digits[64];
        long whole = random() % 200000000 - 100000000;
        snprintf(digits, sizeof digits, "%ld.%07lde%d", whole, random() % 10000000,
                 round % 21 - 10);
        span rest = span_of(digits);
        double number;
        assert_true(scan_number(&rest, &number));
        assert_true(number == strtod(digits, NULL));
    }
    assert_true(parse("eye=100000000000000000000000000000e-20,0.000000000000000000001e21,0e9999"));
    assert_float_equal(options.eye[0] / 1e9, 1, 1e-7);
    assert_true(options.eye[1] == 1 && options.eye[2] == 0);
}

TEST(a_key_steps_through_values_that_the_parser_takes)
{
    scene_options stepped = scene_options_default(true);
    scene_option_table table = scene_options_table(&stepped);
    char buffer[1024];
    text words = text_in(buffer, sizeof buffer);
    for (const option *entry = table.entries; entry->name; entry++) {
        for (int press = 0; entry->key && press < 3; press++) {
            option_step(entry);
            text_add(&words, " %s=", entry->name);
            option_print(entry, &words);
        }
    }
    assert_non_null(strstr(buffer, "strategy=bands strategy=reference strategy=tiles"));
    assert_non_null(strstr(buffer, "tile=16 tile=32 tile=64"));
    assert_true(parse(buffer));
    assert_true(options.msaa == 4 && stepped.msaa == 4 && !options.hud && !stepped.hud);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_option_is_read),
        cmocka_unit_test(the_later_word_wins),
        cmocka_unit_test(a_large_size_is_kept_whole),
        cmocka_unit_test(a_bad_value_is_named_with_what_is_allowed_and_changes_nothing),
        cmocka_unit_test(an_unknown_option_lists_them_all_and_the_rest_still_apply),
        cmocka_unit_test(contradictions_are_refused),
        cmocka_unit_test(text_is_decoded_and_never_cut),
        cmocka_unit_test(numbers_of_fifteen_digits_are_read_as_strtod_reads_them),
        cmocka_unit_test(a_key_steps_through_values_that_the_parser_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
