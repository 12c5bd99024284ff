#include "firmware.h"
#include "unit.h"

static const boot_screen rgb = {
    SCREEN_PIXELS, 0xfd000000, 4096, 1024, 768, 32, {4, {16, 8}, {8, 8}, {0, 8}}};

static boot_info info;

static const char *finish_and_parse(blob *mbi)
{
    mbi_finish(mbi);
    return mbi_parse_copy(mbi->bytes, mbi->size, &info);
}

static const char *parse_with_some_memory(blob *mbi)
{
    mbi_add_memory_map(mbi, (const uint64_t[][3]){{0x100000, 0x100000, 1}}, 1, 24);
    return finish_and_parse(mbi);
}

static boot_screen parse_screen(boot_screen screen, uint8_t type)
{
    blob mbi = {0};
    mbi_add_framebuffer(&mbi, screen, type);
    assert_null(parse_with_some_memory(&mbi));
    return info.screen;
}

TEST(reads_an_ordinary_pc)
{
    blob mbi = {0};
    mbi_sample(&mbi);
    assert_null(mbi_parse_copy(mbi.bytes, mbi.size, &info));
    assert_string_equal(info.command_line, "frames=2");
    assert_true(info.has_module);
    assert_memory_equal(&info.module, &((memory_range){0x4000, 0x1c6a0}), sizeof info.module);
    assert_int_equal(info.ram.count, 2);
    assert_memory_equal(info.ram.ranges, ((memory_range[]){{0, 0x9f000}, {0x100000, 0x3fe0000}}),
                        32);
    assert_int_equal(info.screen.kind, SCREEN_PIXELS);
    assert_memory_equal(info.rsdp, "RSD PTR ?BOCHS \0\1\2\3\4\0", 21);
}

TEST(refuses_every_truncation)
{
    blob mbi = {0};
    mbi_sample(&mbi);
    for (size_t size = 0; size < mbi.size; size++) {
        blob_set(&mbi, 0, size, 4);
        assert_non_null(mbi_parse_copy(mbi.bytes, size, &info));
    }
}

TEST(reserved_memory_wins_in_any_order_and_at_any_entry_size)
{
    static const uint64_t entries[][3] = {
        {0x500800, 1, 2},     {0x400000, 0x400000, 1},         {0x200000, 0x300000, 1},
        {0x700000, 4096, 20}, {UINT64_MAX - 4095, 1 << 20, 1},
    };
    static const memory_range expected[] = {
        {0x200000, 0x500000}, {0x501000, 0x700000}, {0x701000, 0x800000}};
    for (uint32_t step = 24; step <= 40; step += 8) {
        blob mbi = {0};
        mbi_add_memory_map(&mbi, entries, 5, step);
        assert_null(finish_and_parse(&mbi));
        assert_int_equal(info.ram.count, 3);
        assert_memory_equal(info.ram.ranges, expected, sizeof expected);
    }
}

TEST(a_problem_leaves_the_screen_to_show_it_on)
{
    blob mbi = {0};
    mbi_add_tag(&mbi, TAG_MMAP, (uint64_t[]){0, 0, 1 << 20, 1}, 32); /* Entries of size 0. */
    mbi_add_framebuffer(&mbi, rgb, 1);
    assert_string_equal(finish_and_parse(&mbi), "the boot loader's information is damaged");
    assert_int_equal(info.screen.kind, SCREEN_PIXELS);

    blob empty = {0};
    assert_string_equal(finish_and_parse(&empty), "the boot loader gave no memory map");
}

TEST(a_long_command_line_is_refused_and_never_cut_silently)
{
    char line[COMMAND_LINE_MAX + 1];
    memset(line, 'x', sizeof line);
    blob longest = {0}, too_long = {0};
    mbi_add_tag(&longest, TAG_CMDLINE, line, COMMAND_LINE_MAX);
    assert_null(parse_with_some_memory(&longest));
    assert_memory_equal(info.command_line + COMMAND_LINE_MAX - 1, "x", 2);
    mbi_add_tag(&too_long, TAG_CMDLINE, line, sizeof line);
    assert_string_equal(parse_with_some_memory(&too_long),
                        "the command line is longer than 4095 bytes");
}

TEST(an_empty_module_counts_and_a_second_is_refused)
{
    blob one = {0};
    mbi_add_tag(&one, TAG_MODULE, (uint32_t[]){0, 0, 0}, 9);
    blob two = one;
    assert_null(parse_with_some_memory(&one));
    assert_true(info.has_module);
    mbi_add_tag(&two, TAG_MODULE, (uint32_t[]){4096, 8192, 0}, 9);
    assert_non_null(parse_with_some_memory(&two));
}

TEST(the_new_rsdp_wins_in_either_order)
{
    for (int new_first = 0; new_first < 2; new_first++) {
        blob mbi = {0};
        for (int i = 0; i < 2; i++) {
            bool new = (i == 0) == new_first;
            mbi_add_tag(&mbi, new ? TAG_RSDP_NEW : TAG_RSDP_OLD, new ? "new" : "old", 4);
        }
        assert_null(parse_with_some_memory(&mbi));
        assert_string_equal((char *)info.rsdp, "new");
    }
}

TEST(keeps_each_layout_of_pixels)
{
    static const boot_screen screens[] = {
        {SCREEN_PIXELS, 0xe0000000, 1600, 800, 600, 15, {2, {10, 5}, {5, 5}, {0, 5}}},
        {SCREEN_PIXELS, 0xe0000000, 1600, 800, 600, 16, {2, {11, 5}, {5, 6}, {0, 5}}},
        {SCREEN_PIXELS, 0xe0000000, 4099, 1366, 768, 24, {3, {16, 8}, {8, 8}, {0, 8}}},
        {SCREEN_PIXELS, 448ull << 30, 5504, 1366, 768, 32, {4, {0, 8}, {8, 8}, {16, 8}}},
        {SCREEN_PIXELS, 0xe0000000, 3200, 800, 600, 32, {4, {20, 10}, {10, 10}, {0, 10}}},
    };
    for (size_t i = 0; i < 5; i++) {
        boot_screen screen = parse_screen(screens[i], 1);
        assert_int_equal(screen.kind, SCREEN_PIXELS);
        assert_int_equal(screen.address, screens[i].address);
        assert_memory_equal(&screen.pitch, &screens[i].pitch, 4 * sizeof(uint32_t));
        assert_memory_equal(&screen.format, &screens[i].format, sizeof screen.format);
    }
}

TEST(tells_text_and_useless_modes_from_pixels)
{
    boot_screen text = {.address = 0xb8000, .pitch = 160, .width = 80, .height = 25, .bits = 16};
    assert_int_equal(parse_screen(text, 2).kind, SCREEN_TEXT);
    assert_int_equal(parse_screen(rgb, 0).kind, SCREEN_NONE);

    boot_screen useless[] = {rgb, rgb, rgb, rgb, rgb, rgb};
    useless[0].address = 0;
    useless[1].pitch = 4095;
    useless[2].height = 0;
    useless[3].height = TSR_MAX_SIZE + 1;
    useless[4].bits = 8;
    useless[5].format.red.shift = 25;
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(parse_screen(useless[i], 1).kind, SCREEN_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_an_ordinary_pc),
        cmocka_unit_test(refuses_every_truncation),
        cmocka_unit_test(reserved_memory_wins_in_any_order_and_at_any_entry_size),
        cmocka_unit_test(a_problem_leaves_the_screen_to_show_it_on),
        cmocka_unit_test(a_long_command_line_is_refused_and_never_cut_silently),
        cmocka_unit_test(an_empty_module_counts_and_a_second_is_refused),
        cmocka_unit_test(the_new_rsdp_wins_in_either_order),
        cmocka_unit_test(keeps_each_layout_of_pixels),
        cmocka_unit_test(tells_text_and_useless_modes_from_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
