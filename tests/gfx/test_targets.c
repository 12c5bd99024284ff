/* What a pass reads and writes: viewport, scissor, loading, formats, and later passes. */
#include "figures.h"

static void render(tsr_renderer *renderer, const tsr_pass *passes, uint32_t count,
                   tsr_settings settings)
{
    const tsr_frame frame = {passes, count, .settings = settings};
    assert_int_equal(tsr_render(renderer, &frame, NULL), TSR_OK);
}

TEST(a_viewport_places_and_scales_the_picture_and_touches_nothing_outside)
{
    tsr_draw item = painted(rectangle(-9, -9, 9, 9, 0.5f), RED);
    tsr_pass pass = pixel_pass(2, 2, &item, 1);
    pass.viewport_rect = &(tsr_rect){50, 7, 40, 70};
    picture p = draw_every_way(100, 90, pass);
    assert_rectangle(&p, *pass.viewport_rect, RED, GARBAGE);

    item.mesh = rectangle(1, 0, 1.5f, 1, 0.5f);
    pass.viewport_rect = &(tsr_rect){-60, -20, 200, 120};
    p = draw_every_way(100, 90, pass);
    assert_rectangle(&p, (tsr_rect){40, 0, 50, 40}, RED, BLACK);

    pass.viewport_rect = &(tsr_rect){-(1 << 20) + 33, -(1 << 20) + 21, 1 << 21, 1 << 21};
    p = draw_every_way(100, 90, pass);
    assert_rectangle(&p, (tsr_rect){33, 0, 67, 21}, RED, BLACK);
}

TEST(a_scissor_limits_drawing_and_clearing_without_moving_anything)
{
    const tsr_draw item = painted(rectangle(0, 0, 128, 128, 0.5f), RED);
    const tsr_rect cases[][2] = {
        {{13, 61, 70, 5}, {13, 61, 70, 5}},
        {{-5, 120, INT32_MAX, INT32_MAX}, {0, 120, 128, 8}},
        {{200, 0, 10, 10}, {0}},
        {{5, 5, 0, 10}, {0}},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        tsr_pass pass = pixel_pass(128, 128, &item, i % 2);
        pass.scissor_rect = &cases[i / 2][0];
        const picture p = draw_every_way(128, 128, pass);
        assert_rectangle(&p, cases[i / 2][1], i % 2 ? RED : BLACK, GARBAGE);
        for (uint32_t k = 0; k < 128 * 128; k++)
            assert_int_equal(p.depths[k] < 0, p.colors[k] == GARBAGE);
    }
}

TEST(a_pass_draws_over_loaded_colour_and_tests_against_loaded_depth)
{
    const tsr_draw draws[] = {
        painted(rectangle(0, 0, 70, 128, 0.5f), GREEN),
        painted(rectangle(60, 10, 80, 20, 0.5f), RED), /* It loses the tie to what is there. */
        {rectangle(0, 0, 128, 128, 0.75f), .material = paint(0x80ff0000, TSR_ALPHA_BLEND)},
    };
    for (tsr_strategy strategy = 0; strategy <= TSR_STRATEGY_REFERENCE; strategy++) {
        const picture p = make_picture(128, 128);
        tsr_pass passes[2] = {aimed_at(&p, pixel_pass(128, 128, draws, 1)),
                              aimed_at(&p, pixel_pass(128, 128, draws + 1, 2))};
        passes[0].clear_color = BLUE;
        passes[1].load_color = passes[1].load_depth = true;
        render(shared_renderer(), passes, 2, (tsr_settings){.strategy = strategy});
        assert_int_equal(count_color(&p, GREEN), 70 * 128);
        assert_int_equal(count_color(&p, RED), 10 * 10);
        assert_int_equal(count_color(&p, 0xff80007f), 58 * 128 - 10 * 10);

        passes[1].load_depth = false;
        passes[1].draw_count = 1;
        render(shared_renderer(), passes, 2, (tsr_settings){.strategy = strategy});
        assert_int_equal(count_color(&p, RED), 20 * 10);
        assert_int_equal(count_color(&p, BLUE), 58 * 128 - 10 * 10);
        assert_true(depth_at(&p, 0, 0) == 1 && depth_at(&p, 60, 10) == 0.5f);
    }
}

TEST(a_later_pass_samples_what_an_earlier_one_drew)
{
    const picture first = make_picture(16, 16), second = make_picture(64, 64);
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, first.colors, 16, 16, 1), TSR_OK);
    texture.filter = TSR_FILTER_NEAREST;
    const tsr_draw figure = painted(rectangle(2, 3, 7, 5, 0.5f), RED);
    const tsr_draw screen = {rectangle(0, 0, 64, 64, 0.5f),
                             .material = &(tsr_material){.texture = &texture}};
    const tsr_pass passes[] = {aimed_at(&first, pixel_pass(16, 16, &figure, 1)),
                               aimed_at(&second, pixel_pass(64, 64, &screen, 1))};
    render(shared_renderer(), passes, 2, (tsr_settings){0});
    assert_rectangle(&second, (tsr_rect){8, 12, 20, 8}, RED, BLACK);
}

TEST(either_target_alone_gets_what_it_would_with_both)
{
    seed_random(15);
    const tsr_draw item = painted(scattered_triangles(100, 90, 70, 20), WHITE);
    const tsr_pass scene = pixel_pass(90, 70, &item, 1);
    const picture both = draw_every_way(90, 70, scene), apart = make_picture(90, 70);
    tsr_pass passes[] = {aimed_at(&apart, scene), aimed_at(&apart, scene)};
    passes[0].color = (tsr_surface){0};
    passes[1].depth = (tsr_depth_surface){0};
    render(shared_renderer(), passes, 2, (tsr_settings){0});
    assert_same_picture(&apart, &both);
}

TEST(the_widest_and_tallest_targets_are_drawn_to_their_ends)
{
    for (uint32_t way = 0; way < 6; way++) {
        const uint32_t width = way % 2 ? TSR_MAX_SIZE : 4, height = way % 2 ? 4 : TSR_MAX_SIZE;
        const picture p = make_picture(width, height);
        const tsr_draw item = painted(rectangle(1, 1, width - 1, height - 1, 0.5f), RED);
        const tsr_pass pass = aimed_at(&p, pixel_pass(width, height, &item, 1));
        render(make_renderer((tsr_limits){.width = width, .height = height}), &pass, 1,
               (tsr_settings){.strategy = way / 2, .tile_size = 16});
        assert_rectangle(&p, (tsr_rect){1, 1, (int32_t)width - 2, (int32_t)height - 2}, RED, BLACK);
    }
}

TEST(pixels_are_stored_in_the_format_of_the_surface)
{
    const struct {
        tsr_format format;
        uint32_t stored, read_back;
    } cases[] = {
        {{0}, 0xffff8408, 0xffff8408},
        {{4, {0, 8}, {8, 8}, {16, 8}}, 0x0884ff, 0xffff8408},
        {{4, {24, 8}, {16, 8}, {8, 8}}, 0xff840800, 0xffff8408},
        {{3, {16, 8}, {8, 8}, {0, 8}}, 0xff8408, 0xffff8408},
        {{2, {11, 5}, {5, 6}, {0, 5}}, 31 << 11 | 33 << 5 | 1, 0xffff8608},
        {{2, {10, 5}, {5, 5}, {0, 5}}, 31 << 10 | 16 << 5 | 1, 0xffff8408},
        {{4, {20, 10}, {10, 10}, {0, 10}}, 1023 << 20 | 530 << 10 | 32, 0xffff8408},
    };
    /* The left tile is drawn and the right one only cleared. */
    const tsr_draw item = painted(rectangle(0, 0, 64, 3, 0.5f), 0xffff8408);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t bytes = i ? cases[i].format.bytes : 4, pitch = 70 * bytes + 1;
        uint8_t *memory = allocate(3 * pitch);
        tsr_pass pass = pixel_pass(70, 3, &item, 1);
        pass.color = (tsr_surface){memory + 1, 70, 3, pitch, cases[i].format};
        pass.clear_color = 0xffff8408;
        render(shared_renderer(), &pass, 1, (tsr_settings){0});
        for (uint32_t y = 0; y < 3; y++) {
            uint32_t row[70];
            tsr_surface_read(&pass.color, 0, y, row, 70);
            assert_int_equal(memory[y * pitch], (uint8_t)GARBAGE);
            for (uint32_t x = 0; x < 70; x++) {
                assert_memory_equal(memory + 1 + y * pitch + x * bytes, &cases[i].stored, bytes);
                assert_int_equal(row[x], cases[i].read_back);
            }
        }
    }
}

TEST(the_hash_is_the_crc_of_red_green_and_blue_bytes)
{
    const uint32_t check = 0xcbf43926; /* CRC-32's published value for "123456789". */
    assert_int_equal(tsr_crc32(0, "123456789", 9), check);
    assert_int_equal(tsr_crc32(tsr_crc32(0, "1234", 4), "56789", 5), check);
    uint32_t column[] = {0x00313233, GARBAGE, 0xff343536, GARBAGE, 0x80373839};
    assert_int_equal(tsr_surface_hash(&(tsr_surface){column, 1, 3, .pitch = 8}), check);

    uint8_t bytes[3 * 700];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_bits();
    uint32_t crc = ~0U;
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++)
        crc = crc >> 1 ^ ((crc ^ bytes[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    const tsr_surface row = {bytes, 700, 1, 0, {3, {0, 8}, {8, 8}, {16, 8}}};
    assert_int_equal(tsr_crc32(0, bytes, sizeof bytes), ~crc);
    assert_int_equal(tsr_surface_hash(&row), ~crc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_viewport_places_and_scales_the_picture_and_touches_nothing_outside),
        GFX_TEST(a_scissor_limits_drawing_and_clearing_without_moving_anything),
        GFX_TEST(a_pass_draws_over_loaded_colour_and_tests_against_loaded_depth),
        GFX_TEST(a_later_pass_samples_what_an_earlier_one_drew),
        GFX_TEST(either_target_alone_gets_what_it_would_with_both),
        GFX_TEST(the_widest_and_tallest_targets_are_drawn_to_their_ends),
        GFX_TEST(pixels_are_stored_in_the_format_of_the_surface),
        GFX_TEST(the_hash_is_the_crc_of_red_green_and_blue_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
