#include <stdlib.h>
#include <string.h>
#include <tessera/canvas.h>

#include "tests/arch/unit.h"

#define SIDE 96
#define WHITE 0xffffffffu

static uint32_t pixels[SIDE][SIDE], others[SIDE][SIDE];
static const tsr_surface canvas = {pixels, SIDE, .height = SIDE};
static const tsr_surface other = {others, SIDE, .height = SIDE};

static void wipe(void)
{
    memset(pixels, 0, sizeof pixels);
    memset(others, 0, sizeof others);
}

static uint32_t count_ink(void)
{
    uint32_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixels[i / SIDE][i % SIDE] != 0;
    return count;
}

TEST(blending_rounds_to_the_nearest_level)
{
    for (uint32_t alpha = 0; alpha <= 255; alpha++) {
        for (uint32_t over = 0; over <= 255; over += 15) {
            for (uint32_t x = 0; x < 85; x++)
                pixels[0][x] = 0xff000000 | (3 * x + 2) << 16 | (3 * x + 1) << 8 | 3 * x;
            tsr_fill_rect(&canvas, (tsr_rect){0, 0, 85, 1}, alpha << 24 | over * 0x010101);
            for (uint32_t under = 0; under < 255; under++)
                assert_int_equal(pixels[0][under / 3] >> 8 * (under % 3) & 0xff,
                                 (over * alpha + under * (255 - alpha) + 127) / 255);
        }
    }
}

static void draw_something(const tsr_surface *surface, int32_t dx, int32_t dy, unsigned seed)
{
    static uint32_t stamp[40][40];
    int32_t n[4];
    srandom(seed);
    for (int i = 0; i < 4; i++)
        n[i] = (int32_t)(random() % 140) - 30;
    uint32_t color = (uint32_t)random() | (seed % 3 ? 0xff000000 : 0);
    for (uint32_t i = 0; i < 40 * 40; i++)
        stamp[i / 40][i % 40] = 0xff000000 | i * 0x1234567;

    if (seed % 4 == 0)
        tsr_fill_rect(surface, (tsr_rect){n[0] + dx, n[1] + dy, n[2], n[3]}, color);
    else if (seed % 4 == 1)
        tsr_draw_line(surface, n[0] + dx, n[1] + dy, n[2] + dx, n[3] + dy, color);
    else if (seed % 4 == 2)
        tsr_draw_text(surface, n[0] + dx, n[1] + dy, 1 + seed % 5, color, "Wq@\n/\x80y");
    else
        tsr_blit(surface, n[0] + dx, n[1] + dy, &(tsr_surface){stamp, 40, .height = 40},
                 (tsr_rect){n[2] / 4, n[3] / 4, 35, 35});
}

/* Under AddressSanitizer the exact allocation also catches any pixel outside the window. */
TEST(a_window_in_any_format_shows_the_same_part_of_the_picture)
{
    enum {
        LEFT = 20,
        TOP = 30,
        WIDTH = 41,
        HEIGHT = 37
    };
    static const tsr_format formats[] = {
        {0}, {3, {0, 8}, {8, 8}, {16, 8}}, {4, {8, 8}, {16, 8}, {24, 8}}};
    for (unsigned seed = 0; seed < 1500; seed++) {
        tsr_format format = formats[seed / 12 % 3];
        size_t pitch = WIDTH * (format.bytes ? format.bytes : 4) + seed % 2;
        tsr_surface window = {calloc(HEIGHT, pitch), WIDTH, HEIGHT, pitch, format};
        wipe();
        draw_something(&canvas, 0, 0, seed);
        draw_something(&window, -LEFT, -TOP, seed);
        tsr_surface part = {&pixels[TOP][LEFT], WIDTH, HEIGHT, .pitch = sizeof pixels[0]};
        assert_int_equal(tsr_surface_hash(&window), tsr_surface_hash(&part));
        free(window.pixels);
    }
}

TEST(a_rectangle_and_a_blit_land_where_they_are_told)
{
    wipe();
    tsr_fill_rect(&other, (tsr_rect){3, 4, 5, 2}, WHITE);
    tsr_blit(&canvas, 50, 60, &other, (tsr_rect){-1, 2, 20, 20});
    assert_int_equal(count_ink(), 10);
    assert_true(pixels[62][54] == WHITE && pixels[63][58] == WHITE);
}

TEST(a_line_has_both_ends_and_one_pixel_a_step_either_way)
{
    for (int32_t y = 0; y < SIDE; y += 5) {
        for (int32_t x = 0; x < SIDE; x += 4) {
            wipe();
            tsr_draw_line(&canvas, 40, 45, x, y, WHITE);
            tsr_draw_line(&other, x, y, 40, 45, WHITE);
            assert_true(pixels[45][40] && pixels[y][x]);
            assert_int_equal(count_ink(),
                             1 + (abs(x - 40) > abs(y - 45) ? abs(x - 40) : abs(y - 45)));
            assert_memory_equal(pixels, others, sizeof pixels);
        }
    }
}

TEST(extreme_coordinates_are_clipped)
{
    wipe();
    tsr_fill_rect(&canvas, (tsr_rect){INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX}, WHITE);
    tsr_draw_text(&canvas, INT32_MAX, INT32_MIN, TSR_MAX_TEXT_SCALE, WHITE, "a\nb");
    tsr_blit(&canvas, INT32_MIN, INT32_MAX, &other, (tsr_rect){INT32_MIN, 0, INT32_MAX, INT32_MAX});
    tsr_fill_rect(&(tsr_surface){NULL, SIDE, .height = SIDE}, (tsr_rect){0, 0, 9, 9}, WHITE);
    assert_int_equal(count_ink(), 0);

    tsr_draw_line(&canvas, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, WHITE);
    assert_int_equal(count_ink(), SIDE);
    assert_int_equal(pixels[77][77], WHITE);
}

TEST(every_character_has_a_shape_of_its_own_inside_its_cell)
{
    for (uint32_t scale = 1; scale <= 4; scale++) {
        uint32_t shapes[128];
        for (int code = ' '; code < 128; code++) {
            wipe();
            tsr_draw_text(&canvas, 9, 9, scale, WHITE, (char[]){(char)code, 0});
            shapes[code] = tsr_surface_hash(&canvas);
            for (int earlier = ' '; earlier < code; earlier++)
                assert_int_not_equal(shapes[code], shapes[earlier]);

            tsr_rect cell = {9, 9, TSR_GLYPH_WIDTH * scale, TSR_GLYPH_HEIGHT * scale};
            tsr_blit(&canvas, 9, 9, &other, cell);
            assert_int_equal(count_ink(), 0);
        }
    }
}

TEST(a_newline_returns_to_the_first_column)
{
    wipe();
    tsr_draw_text(&canvas, 5, 6, 2, WHITE, "ab\nc");
    tsr_draw_text(&other, 5, 6, 2, WHITE, "a");
    tsr_draw_text(&other, 5 + 2 * TSR_GLYPH_WIDTH, 6, 2, WHITE, "b");
    tsr_draw_text(&other, 5, 6 + 2 * TSR_GLYPH_HEIGHT, 2, WHITE, "c");
    assert_memory_equal(pixels, others, sizeof pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blending_rounds_to_the_nearest_level),
        cmocka_unit_test(a_window_in_any_format_shows_the_same_part_of_the_picture),
        cmocka_unit_test(a_rectangle_and_a_blit_land_where_they_are_told),
        cmocka_unit_test(a_line_has_both_ends_and_one_pixel_a_step_either_way),
        cmocka_unit_test(extreme_coordinates_are_clipped),
        cmocka_unit_test(every_character_has_a_shape_of_its_own_inside_its_cell),
        cmocka_unit_test(a_newline_returns_to_the_first_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
