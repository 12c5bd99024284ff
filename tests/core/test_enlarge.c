#include <math.h>
#include <stdlib.h>

#include "core/app/enlarge.h"
#include "core/base.h"
#include "tests/arch/unit.h"

static double exact(const tsr_surface *small, double u, double v, int shift)
{
    double x = CLAMP(u * small->width - 0.5, 0, small->width - 1.0);
    double y = CLAMP(v * small->height - 0.5, 0, small->height - 1.0), sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        double column = corner & 1 ? ceil(x) : floor(x), row = corner & 2 ? ceil(y) : floor(y);
        double across = corner & 1 ? x - floor(x) : 1 - (x - floor(x));
        double down = corner & 2 ? y - floor(y) : 1 - (y - floor(y));
        const uint32_t *pixel = tsr_surface_at(small, (uint32_t)column, (uint32_t)row);
        sum += across * down * (*pixel >> shift & 255);
    }
    return sum;
}

/* Weights have 8 bits and there are two roundings, so noise may be up to three levels off. */
static void check(uint32_t width, uint32_t height, uint32_t large_width, uint32_t large_height)
{
    size_t pitch = (large_width + 3) / 4 * 16;
    tsr_surface small = {malloc(4 * width * height), .width = width, .height = height};
    tsr_surface large = {malloc(pitch * large_height), large_width, large_height, .pitch = pitch};
    for (uint32_t i = 0; i < width * height; i++)
        ((uint32_t *)small.pixels)[i] = 0xff000000 | (uint32_t)random();
    for (uint32_t top = 0; top < large_height; top += 7)
        enlarge_rows(&large, &small, top, MIN(top + 7, large_height));

    for (uint32_t y = 0; y < large_height; y++) {
        for (uint32_t x = 0; x < large_width; x++) {
            uint32_t pixel = *(uint32_t *)tsr_surface_at(&large, x, y);
            assert_int_equal(pixel >> 24, 255);
            for (int shift = 0; shift < 24; shift += 8) {
                double wanted =
                    exact(&small, (x + 0.5) / large_width, (y + 0.5) / large_height, shift);
                assert_true(fabs((pixel >> shift & 255) - wanted) <= 3);
            }
        }
    }
    free(small.pixels);
    free(large.pixels);
}

TEST(it_is_bilinear_at_any_size_across_strips_and_runs_of_rows)
{
    srandom(1);
    check(1161, 17, 1366, 20);
    check(1305, 5, 3840, 15);
    check(1, 1, 3, 9);
    check(13, 11, 13, 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_bilinear_at_any_size_across_strips_and_runs_of_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
