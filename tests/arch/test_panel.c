#include "arch/x86_64/uefi/panel.h"
#include "core/base.h"
#include "unit.h"

static void assert_size(panel_size size, uint32_t width, uint32_t height)
{
    assert_int_equal(size.width, width);
    assert_int_equal(size.height, height);
}

TEST(an_edid_gives_its_first_timing)
{
    uint8_t edid[128] = {
        0, 255, 255, 255, 255, 255, 255, 0, [54] = 0x02, 0x3a, 0x80, 0x18, 0x71, 0x38, 0x2d, 0x40};
    assert_size(panel_from_edid((byte_view){edid, 128}), 1920, 1080);
    assert_size(panel_from_edid((byte_view){edid, 127}), 0, 0);
    edid[59] = 0x1c, edid[61] = 0x20, edid[71] = 0x80; /* A television's two fields of 540 rows. */
    assert_size(panel_from_edid((byte_view){edid, 128}), 1920, 1080);
    edid[1] = 0;
    assert_size(panel_from_edid((byte_view){edid, 128}), 0, 0);
}

/* The same in either order. */
static panel_size choose(uint32_t width, uint32_t height)
{
    static const panel_size modes[] = {{1024, 768},  {640, 480},   {1280, 720},  {1280, 1024},
                                       {1360, 768},  {1680, 1050}, {1600, 1200}, {1920, 1080},
                                       {1920, 1440}, {16384, 8192}};
    panel_size panel = {width, height}, forward = modes[0], backward = modes[COUNT_OF(modes) - 1];
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        panel_size first = modes[i], last = modes[COUNT_OF(modes) - 1 - i];
        forward = panel_prefers(panel, first, forward) ? first : forward;
        backward = panel_prefers(panel, last, backward) ? last : backward;
    }
    assert_size(backward, forward.width, forward.height);
    return forward;
}

TEST(a_panel_gets_its_own_mode_or_the_best_of_its_shape)
{
    assert_size(choose(1920, 1080), 1920, 1080);
    assert_size(choose(1280, 1024), 1280, 1024);
    assert_size(choose(2560, 1440), 1920, 1080);
    assert_size(choose(1366, 768), 1360, 768);
    assert_size(choose(2560, 1600), 1680, 1050);
    assert_size(choose(2256, 1504), 1680, 1050);
}

TEST(a_silent_monitor_keeps_a_size_that_somebody_chose)
{
    assert_size(panel_guess((panel_size){1920, 1200}, true), 1920, 1200);
    assert_size(panel_guess((panel_size){1280, 800}, false), 1280, 800);
    assert_size(panel_guess((panel_size){1280, 800}, true), 1280, 720);
    assert_size(panel_guess((panel_size){1024, 768}, true), 1280, 720);
    assert_size(panel_guess((panel_size){800, 600}, false), 1920, 1080);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edid_gives_its_first_timing),
        cmocka_unit_test(a_panel_gets_its_own_mode_or_the_best_of_its_shape),
        cmocka_unit_test(a_silent_monitor_keeps_a_size_that_somebody_chose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
