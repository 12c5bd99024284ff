/* Mipmaps and sampling, against OpenGL's formulas in doubles. */
#include "figures.h"
#include "random_scene.h"

#define SIZE 32

static int32_t wrapped(int32_t texel, int32_t size, tsr_wrap wrap)
{
    if (wrap == TSR_WRAP_CLAMP)
        return CLAMP(texel, 0, size - 1);
    const int32_t period = wrap == TSR_WRAP_MIRROR ? 2 * size : size;
    texel = (texel % period + period) % period;
    return texel < size ? texel : period - 1 - texel;
}

static double texel_at(const tsr_texture *t, uint32_t level, double x, double y, uint32_t channel)
{
    const int32_t column = wrapped((int32_t)floor(x), t->widths[level], t->wrap_u);
    const int32_t row = wrapped((int32_t)floor(y), t->heights[level], t->wrap_v);
    return channel_of(t->texels[t->offsets[level] + row * t->widths[level] + column], channel);
}

static double bilinear(const tsr_texture *t, uint32_t level, double u, double v, uint32_t c)
{
    const double x = u * t->widths[level] - 0.5, y = v * t->heights[level] - 0.5;
    const double right = x - floor(x), down = y - floor(y);
    return (texel_at(t, level, x, y, c) * (1 - right) + texel_at(t, level, x + 1, y, c) * right) *
               (1 - down) +
           (texel_at(t, level, x, y + 1, c) * (1 - right) +
            texel_at(t, level, x + 1, y + 1, c) * right) *
               down;
}

/* uv = origin + x along_x + y along_y, with x and y in pixels. */
typedef struct uv_map {
    double origin[2], along_x[2], along_y[2];
} uv_map;

static double coordinate_at(uv_map map, uint32_t axis, double x, double y)
{
    return map.origin[axis] + x * map.along_x[axis] + y * map.along_y[axis];
}

static picture draw_mapped(const tsr_texture *texture, uv_map map)
{
    float uvs[4][2];
    for (uint32_t i = 0; i < 8; i++)
        uvs[i / 2][i % 2] =
            (float)coordinate_at(map, i % 2, i / 2 >= 2 ? SIZE : 0, i / 2 % 3 ? SIZE : 0);
    tsr_mesh *mesh = rectangle(0, 0, SIZE, SIZE, 0.5f);
    mesh->uvs.data = uvs;
    const tsr_material material = {.texture = texture};
    return draw_figures(SIZE, &(tsr_draw){mesh, .material = &material}, 1);
}

static void check_mapped(const tsr_texture *t, uv_map map, double tolerance)
{
    const picture p = draw_mapped(t, map);
    const double reach = fmax(hypot(map.along_x[0] * t->widths[0], map.along_x[1] * t->heights[0]),
                              hypot(map.along_y[0] * t->widths[0], map.along_y[1] * t->heights[0]));
    const double level = CLAMP(log2(reach), 0, t->level_count - 1);
    const uint32_t nearest = (uint32_t)lround(level);

    for (uint32_t i = 0; i < 3 * SIZE * SIZE; i++) {
        const uint32_t c = i % 3, x = i / 3 % SIZE, y = i / 3 / SIZE;
        const double u = coordinate_at(map, 0, x + 0.5, y + 0.5);
        const double v = coordinate_at(map, 1, x + 0.5, y + 0.5);
        double expected = bilinear(t, nearest, u, v, c);
        if (t->filter == TSR_FILTER_NEAREST)
            expected = texel_at(t, nearest, u * t->widths[nearest], v * t->heights[nearest], c);
        if (t->filter == TSR_FILTER_TRILINEAR)
            expected = bilinear(t, (uint32_t)floor(level), u, v, c) * (1 - fmod(level, 1)) +
                       bilinear(t, (uint32_t)ceil(level), u, v, c) * fmod(level, 1);
        assert_near(channel_of(color_at(&p, x, y), c), expected, tolerance);
    }
}

TEST(bilinear_weights_are_measured_from_texel_centres)
{
    const uint32_t texels[] = {BLACK, 0xff000080, 0xff008000, 0xff800000};
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, texels, 2, 2, 1), TSR_OK);
    /* Pixel (0, 0) is on the first texel's centre, and four pixels span a texel. */
    const picture p = draw_mapped(&texture, (uv_map){{0.1875, 0.1875}, {0.125, 0}, {0, 0.125}});
    assert_int_equal(color_at(&p, 0, 0), BLACK);
    assert_int_equal(color_at(&p, 1, 0), 0xff000020);
    assert_int_equal(color_at(&p, 0, 3), 0xff006000);
    assert_int_equal(color_at(&p, 2, 2), 0xff202020);
    assert_int_equal(color_at(&p, 4, 4), 0xff800000);
    assert_int_equal(color_at(&p, 7, 0), 0xff000020);
}

TEST(bilinear_and_trilinear_sampling_match_opengl_for_any_size_wrap_and_scale)
{
    for (uint32_t seed = 0; seed < repeats(120); seed++) {
        seed_random(seed);
        const uint32_t width = 1 + random_below(40);
        tsr_texture *texture = random_texture(width, 1 + random_below(40));
        texture->filter = seed % 3 ? TSR_FILTER_BILINEAR : TSR_FILTER_TRILINEAR;
        const float step = exp2f(random_between(-8, -1));
        const tsr_vec3 origin = random_vec3(3), x = random_vec3(step), y = random_vec3(step);
        /* Each weight has seven bits, and each step rounds. */
        check_mapped(texture, (uv_map){{origin.x, origin.y}, {x.x, x.y}, {y.x, y.y}},
                     seed % 3 ? 3 : 4);
        free_allocations(NULL);
    }
}

TEST(nearest_sampling_takes_the_texel_that_holds_the_point)
{
    seed_random(12);
    tsr_texture *texture = random_texture(6, 10);
    texture->filter = TSR_FILTER_NEAREST;
    for (uint32_t i = 0; i < 9; i++) {
        texture->wrap_u = i % 3;
        texture->wrap_v = i / 3;
        check_mapped(texture, (uv_map){{-2, -1.5}, {1.0 / 6, 0}, {0, 0.1}}, 0);
        check_mapped(texture, (uv_map){{-0.5, 0.8}, {1.0 / 24, 0}, {0, 1.0 / 40}}, 0);
        check_mapped(texture, (uv_map){{-3, -3}, {1.0 / 3, 0}, {0, 0.2}}, 0);
    }
}

TEST(the_mip_level_is_the_rounded_logarithm_of_the_longer_side)
{
    tsr_texture *texture = random_texture(64, 16);
    texture->filter = TSR_FILTER_BILINEAR;
    for (uint32_t level = 0; level < texture->level_count; level++) {
        for (int32_t i = 0; i < texture->widths[level] * texture->heights[level]; i++)
            ((uint32_t *)texture->texels)[texture->offsets[level] + i] = BLACK | level;
    }
    const struct {
        double x[2], y[2]; /* In texels. */
        uint32_t level;
    } cases[] = {
        {{0, 0}, {0, 0}, 0},       {{0.1, 0}, {0, 0.1}, 0}, {{1.41, 0}, {0, 1}, 0},
        {{1.42, 0}, {0, 1}, 1},    {{1, 0}, {0, -2.82}, 1}, {{1, 0}, {0, -2.84}, 2},
        {{2.01, 2.01}, {0, 0}, 2}, {{2.8, 0}, {2.8, 0}, 1}, {{0, 12}, {1, 0}, 4},
        {{64, 0}, {0, 0}, 6},      {{1e6, 0}, {0, 0}, 6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double *x = cases[i].x, *y = cases[i].y;
        const picture p =
            draw_mapped(texture, (uv_map){{0}, {x[0] / 64, x[1] / 16}, {y[0] / 64, y[1] / 16}});
        assert_int_equal(count_color(&p, BLACK | cases[i].level), SIZE * SIZE);
    }
}

TEST(wild_coordinates_stay_inside_the_texture)
{
    const double wild[] = {NAN, INFINITY, -INFINITY, 3e38, -1e10, 0x1p23, -0x1p22, 0x1p31};
    for (uint32_t i = 0; i < 9 * COUNT_OF(wild); i++) {
        tsr_texture *texture = random_texture(5, 3);
        memset((void *)texture->texels, 0xff, tsr_texture_size(5, 3));
        texture->filter = i % 3;
        texture->wrap_u = texture->wrap_v = i / 3 % 3;
        const picture p = draw_mapped(texture, (uv_map){{wild[i / 9], -wild[i / 9]}, {1}, {0, 1}});
        assert_int_equal(count_color(&p, WHITE), SIZE * SIZE);
    }
}

TEST(the_largest_textures_are_read_to_their_far_ends)
{
    seed_random(13);
    const double last = 1 - 16.0 / TSR_MAX_TEXTURE_SIZE, texel = 1.0 / TSR_MAX_TEXTURE_SIZE;
    tsr_texture *wide = random_texture(TSR_MAX_TEXTURE_SIZE, 4);
    tsr_texture *tall = random_texture(4, TSR_MAX_TEXTURE_SIZE);
    wide->filter = tall->filter = TSR_FILTER_BILINEAR;
    check_mapped(wide, (uv_map){{last, 0}, {texel, 0}, {0, 0.25}}, 0);
    check_mapped(tall, (uv_map){{0, last}, {0.25, 0}, {0, texel}}, 0);
    check_mapped(wide, (uv_map){{0, 0}, {2, 0}, {0, 0}}, 0);
}

TEST(each_level_halves_the_last_by_bilinear_resampling)
{
    const uint32_t sizes[][3] = {{1, 1, 1}, {8, 8, 4}, {7, 5, 3}, {33, 2, 6}, {1, 19, 5}};
    seed_random(14);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        tsr_texture *t = random_texture(sizes[i][0], sizes[i][1]);
        t->wrap_u = t->wrap_v = TSR_WRAP_CLAMP;
        assert_int_equal(t->level_count, sizes[i][2]);
        int32_t texels = t->widths[0] * t->heights[0];
        for (uint32_t level = 1; level < t->level_count; level++) {
            const int32_t width = MAX(t->widths[level - 1] / 2, 1);
            const int32_t height = MAX(t->heights[level - 1] / 2, 1);
            assert_true(t->widths[level] == width && t->heights[level] == height);
            assert_int_equal(t->offsets[level], texels);
            texels += width * height;
            for (int32_t k = 0; k < 4 * width * height; k++) {
                const int32_t x = k / 4 % width, y = k / 4 / width;
                assert_near(texel_at(t, level, x, y, k % 4),
                            bilinear(t, level - 1, (x + 0.5) / width, (y + 0.5) / height, k % 4),
                            sizes[i][0] % 2 ? 2.5 : 0.5);
            }
        }
        assert_int_equal(tsr_texture_size(sizes[i][0], sizes[i][1]), 4 * texels);
    }
}

TEST(a_texture_is_made_from_any_format_and_pitch)
{
    uint8_t bytes[] = {1, 2, 3, 5, 6, 7, 99, 9, 10, 11, 13, 14, 15};
    const tsr_surface image = {bytes, 2, 2, 7, {3, {0, 8}, {8, 8}, {16, 8}}};
    const uint32_t expected[] = {0xff010203, 0xff050607, 0xff090a0b, 0xff0d0e0f, 0xff070809};
    tsr_texture texture;
    assert_int_equal(tsr_texture_init(&texture, allocate(20), 20, &image), TSR_OK);
    assert_memory_equal(texture.texels, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(bilinear_weights_are_measured_from_texel_centres),
        GFX_TEST(bilinear_and_trilinear_sampling_match_opengl_for_any_size_wrap_and_scale),
        GFX_TEST(nearest_sampling_takes_the_texel_that_holds_the_point),
        GFX_TEST(the_mip_level_is_the_rounded_logarithm_of_the_longer_side),
        GFX_TEST(wild_coordinates_stay_inside_the_texture),
        GFX_TEST(the_largest_textures_are_read_to_their_far_ends),
        GFX_TEST(each_level_halves_the_last_by_bilinear_resampling),
        GFX_TEST(a_texture_is_made_from_any_format_and_pitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
