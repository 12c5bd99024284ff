/* Points are squares of a size in pixels, at one depth. */
#include "figures.h"

#define SIZE 32

static tsr_draw point(tsr_vec3 at, float size, uint32_t color)
{
    tsr_draw one = painted(mesh_of(&at, 1), color);
    one.primitive = TSR_PRIMITIVE_POINTS;
    one.line_thickness = NEW(float, size);
    return one;
}

TEST(a_point_covers_as_many_pixels_as_its_size_wherever_it_lies)
{
    seed_random(1);
    for (uint32_t i = 0; i < repeats(40); i++) {
        const int32_t size = 1 + (int32_t)random_below(6);
        const tsr_vec3 at = {(float)(8 + random_below(16)) + 0.25f,
                             (float)(8 + random_below(16)) + 0.75f, 0.5f};
        const tsr_draw one = point(at, (float)size, RED);
        const picture p = draw_figures(SIZE, &one, 1);
        const tsr_rect square = {(int32_t)lroundf(at.x - (float)size / 2),
                                 (int32_t)lroundf(at.y - (float)size / 2), size, size};
        assert_rectangle(&p, square, RED, BLACK);
    }
}

TEST(points_are_hidden_by_what_is_nearer_and_dropped_outside_the_depth_range)
{
    const tsr_draw draws[] = {
        point((tsr_vec3){8, 8, 0.6f}, 4, RED),
        point((tsr_vec3){8, 8, 0.4f}, 4, GREEN),
        point((tsr_vec3){20, 8, -0.1f}, 4, BLUE),
        point((tsr_vec3){20, 20, 1.1f}, 4, BLUE),
    };
    const picture p = draw_figures(SIZE, draws, COUNT_OF(draws));
    assert_rectangle(&p, (tsr_rect){6, 6, 4, 4}, GREEN, BLACK);
    assert_near(depth_at(&p, 7, 7), 0.4, 1e-6);
}

TEST(a_clip_plane_cuts_whichever_corner_of_a_point_it_meets)
{
    for (int corner = 0; corner < 4; corner++) {
        const float right = corner & 1 ? 1 : -1, down = corner & 2 ? 1 : -1;
        const float plane[1][4] = {{-right, -down, 0, 16 * (right + down) + 12.5f}};
        tsr_draw one = point((tsr_vec3){16, 16, 0.5f}, 16, RED);
        one.pipeline = &(tsr_pipeline){.clip_planes = plane, .clip_plane_count = 1};
        const picture p = draw_figures(SIZE, &one, 1);
        assert_int_equal(count_color(&p, RED), 16 * 16 - 6);
        assert_int_equal(color_at(&p, corner & 1 ? 23 : 8, corner & 2 ? 23 : 8), BLACK);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_point_covers_as_many_pixels_as_its_size_wherever_it_lies),
        GFX_TEST(points_are_hidden_by_what_is_nearer_and_dropped_outside_the_depth_range),
        GFX_TEST(a_clip_plane_cuts_whichever_corner_of_a_point_it_meets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
