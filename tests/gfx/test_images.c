/* Scaled and blended images, and formatted text. */
#include <tessera/textf.h>

#include "figures.h"

static tsr_surface filled(uint32_t width, uint32_t height, uint32_t color)
{
    const tsr_surface surface = {ALLOCATE(uint32_t, width * height), width, .height = height};
    for (uint32_t i = 0; i < width * height; i++)
        ((uint32_t *)surface.pixels)[i] = color;
    return surface;
}

static uint32_t at(const tsr_surface *surface, uint32_t x, uint32_t y)
{
    return *(uint32_t *)tsr_surface_at(surface, x, y);
}

TEST(an_image_is_stretched_clipped_and_blended_by_its_alpha)
{
    uint32_t texels[] = {RED, 0x8000ff00, 0x00ffffff, WHITE};
    const tsr_surface image = {texels, 2, .height = 2}, target = filled(600, 4, BLUE);
    tsr_draw_image(&target, (tsr_rect){-100, -1, 600, 4}, &image, NULL);
    for (uint32_t x = 0; x < 600; x++) {
        assert_int_equal(at(&target, x, 0), x < 200 ? RED : x < 500 ? 0xff00807f : BLUE);
        assert_int_equal(at(&target, x, 2), x >= 200 && x < 500 ? WHITE : BLUE);
        assert_int_equal(at(&target, x, 3), BLUE);
    }
}

TEST(a_part_is_tinted_and_takes_nothing_from_its_neighbours)
{
    uint32_t texels[] = {RED, WHITE, RED};
    const tsr_surface image = {texels, 3, .height = 1}, target = filled(8, 1, BLACK);
    const tsr_image_style style = {&(tsr_rect){1, 0, 1, 1}, &(uint32_t){0x8000ff80}, true};
    tsr_draw_image(&target, (tsr_rect){0, 0, 8, 1}, &image, &style);
    for (uint32_t x = 0; x < 8; x++)
        assert_int_equal(at(&target, x, 0), 0xff008040);
}

TEST(a_clear_pixels_colour_makes_no_fringe)
{
    uint32_t texels[] = {RED, 0x0000ff00};
    const tsr_surface image = {texels, 2, .height = 1}, target = filled(16, 1, BLACK);
    tsr_draw_image(&target, (tsr_rect){0, 0, 16, 1}, &image, &(tsr_image_style){.smooth = true});
    for (uint32_t x = 0; x < 16; x++) {
        assert_near(channel_of(at(&target, x, 0), 2), 255 * CLAMP((11.5 - x) / 8, 0, 1), 1);
        assert_int_equal(at(&target, x, 0) & 0xffff, 0);
    }
}

TEST(empty_and_huge_areas_are_harmless)
{
    const tsr_surface image = filled(3, 3, RED), target = filled(4, 4, BLUE);
    tsr_draw_image(&target, (tsr_rect){0, 0, 0, 4}, &image, NULL);
    tsr_draw_image(&target, (tsr_rect){3, 3, -4, -4}, &image, NULL);
    tsr_draw_image(&target, (tsr_rect){0, 0, 4, 4}, &image,
                   &(tsr_image_style){.part = &(tsr_rect){5, 0, 2, 2}});
    assert_int_equal(at(&target, 0, 0), BLUE);
    tsr_draw_image(&target, (tsr_rect){-1000000000, -1000000000, INT32_MAX, INT32_MAX}, &image,
                   NULL);
    assert_int_equal(at(&target, 3, 3), RED);
}

TEST(formatted_text_is_the_text_and_its_width_is_its_longest_lines)
{
    const tsr_surface a = filled(200, 80, BLACK), b = filled(200, 80, BLACK);
    tsr_draw_textf(&a, 1, 2, 2, WHITE, "%s\n%05.1f", "ab", 3.25f);
    tsr_draw_text(&b, 1, 2, 2, WHITE, "ab\n003.2");
    assert_int_equal(tsr_surface_hash(&a), tsr_surface_hash(&b));
    assert_int_equal(tsr_text_width(2, "ab\n003.2\nc"), 2 * 5 * TSR_GLYPH_WIDTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(an_image_is_stretched_clipped_and_blended_by_its_alpha),
        GFX_TEST(a_part_is_tinted_and_takes_nothing_from_its_neighbours),
        GFX_TEST(a_clear_pixels_colour_makes_no_fringe),
        GFX_TEST(empty_and_huge_areas_are_harmless),
        GFX_TEST(formatted_text_is_the_text_and_its_width_is_its_longest_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
