/* However a tile's blended triangles are ordered and drawn, the picture is the reference's. */
#include "figures.h"
#include "random_scene.h"

#define SIZE 64

typedef struct sprites {
    uint32_t count;
    float side;   /* In pixels. */
    float spread; /* Of their depths. */
    float tilt;   /* The depth that they all gain across the target. */
    float jitter; /* The most that each adds to that. */
    uint32_t samples;
} sprites;

/* Squares with a colour at each corner, in no order. */
static tsr_mesh *make_sprites(sprites kind)
{
    static const float square[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    tsr_vec3 *corners = ALLOCATE(tsr_vec3, 6 * kind.count);
    uint32_t *colors = ALLOCATE(uint32_t, 6 * kind.count);
    for (uint32_t i = 0; i < kind.count; i++) {
        const float left = random_between(-kind.side, SIZE), top = random_between(-kind.side, SIZE);
        const float depth = 0.3f + kind.spread * (float)(i * 7919 % kind.count) / (float)kind.count;
        const float across = kind.tilt + random_between(-kind.jitter, kind.jitter);
        const float down = random_between(-kind.jitter, kind.jitter);
        for (uint32_t k = 0; k < 6; k++) {
            const float x = left + square[k][0] * kind.side, y = top + square[k][1] * kind.side;
            corners[6 * i + k] = (tsr_vec3){x, y, depth + (across * x + down * y) / SIZE};
            colors[6 * i + k] = random_bits();
        }
    }
    tsr_mesh *mesh = mesh_of(corners, 6 * kind.count);
    mesh->colors.data = colors;
    return mesh;
}

/* An opaque slope cuts through them. */
static tsr_stats draw_sprites(sprites kind)
{
    seed_random(kind.count);
    const tsr_mesh *mesh = make_sprites(kind);
    const tsr_draw draws[] = {
        painted(triangle((tsr_vec3){0, 0, 0.2f}, (tsr_vec3){40, 0, 0.9f}, (tsr_vec3){0, 50, 0.6f}),
                GREEN),
        {kind.count % 2 ? mesh : packed(mesh), .material = paint(WHITE, TSR_ALPHA_BLEND)}};
    tsr_pass pass = pixel_pass(SIZE, SIZE, draws, 2);
    pass.samples = kind.samples;
    const picture p = draw_every_way(SIZE, SIZE, pass);
    assert_true(count_color(&p, BLACK) < SIZE * SIZE / 2);
    return p.stats;
}

TEST(parallel_sprites_need_no_sorting_by_pixel_even_when_tilted_or_level_with_each_other)
{
    assert_int_equal(draw_sprites((sprites){60, 50, .spread = 0.4f}).extra_blend_passes, 0);
    assert_int_equal(draw_sprites((sprites){61, 50, 0.05f, .tilt = 0.3f}).extra_blend_passes, 0);
    assert_int_equal(draw_sprites((sprites){62, 50, .spread = 0}).extra_blend_passes, 0);
}

TEST(a_sprite_is_shaded_once_in_a_pixel_with_four_samples)
{
    const uint64_t one = draw_sprites((sprites){30, 50, 0.4f, .samples = 1}).fragments_shaded;
    const uint64_t four = draw_sprites((sprites){30, 50, 0.4f, .samples = 4}).fragments_shaded;
    assert_in_range(four, one, one + one / 6);
}

TEST(sprites_that_cross_or_differ_only_by_rounding_are_sorted_in_each_pixel)
{
    assert_true(draw_sprites((sprites){70, 50, 0.01f, .jitter = 0.1f}).extra_blend_passes > 0);
    draw_sprites((sprites){71, 50, 0.4f, .jitter = 0.01f});
    draw_sprites((sprites){24, 50, 0.4f, .jitter = 0.02f, .samples = 4});
    for (uint32_t i = 0; i < repeats(6); i++)
        draw_sprites((sprites){30 + i, 50, 1e-6f * (float)(1 << i % 8), .tilt = 0.2f});
}

/* They are too deep for the k-buffer alone, and too many to sort at once. */
TEST(a_tile_with_thousands_of_blended_triangles_draws_them_all_in_order)
{
    const sprites kinds[] = {{2001, 3, .spread = 0.4f},
                             {2002, 3, .spread = 0},
                             {2003, 3, 0.001f, .jitter = 0.1f},
                             {2004, 3, 0, .tilt = 0.3f}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_sprites(kinds[i]);
}

TEST(triangles_whose_boxes_alone_reach_a_tile_do_not_end_its_blending)
{
    tsr_vec3 corners[3 * 21] = {[60] = {0, 0, 0.1f}, {16, 0, 0.4f}, {0, 16, 0.4f}};
    for (size_t i = 0; i < 20; i++) {
        corners[3 * i] = (tsr_vec3){-200, 100, 0.5f};
        corners[3 * i + 1] = (tsr_vec3){100, -200, 0.5f};
        corners[3 * i + 2] = (tsr_vec3){-200, -200, 0.3f};
    }
    const tsr_draw item = {mesh_of(corners, COUNT_OF(corners)),
                           .material = paint(WHITE, TSR_ALPHA_BLEND)};
    picture p = make_picture(SIZE, SIZE);
    draw(&p, pixel_pass(SIZE, SIZE, &item, 1), (tsr_settings){.binning = TSR_BINNING_BOX});
    assert_int_equal(color_at(&p, 2, 2), WHITE);
}

static void nothing_is_drawn_over_a_loaded_depth_that_is_not_a_number(void **state)
{
    const tsr_simd simd = simd_of_case(state);
    for (uint32_t i = 0; i < 4; i++) {
        const tsr_draw item = {rectangle(-SIZE, -SIZE, 4 * SIZE, SIZE, 0.5f),
                               .material =
                                   paint(WHITE, i & 1 ? TSR_ALPHA_BLEND : TSR_ALPHA_OPAQUE)};
        tsr_pass pass = pixel_pass(SIZE, SIZE, &item, 1);
        pass.load_depth = true;
        picture p = make_picture(SIZE, SIZE);
        for (uint32_t pixel = 0; pixel < SIZE * SIZE; pixel++)
            p.depths[pixel] = pixel % 7 ? 1 : NAN;
        draw(&p, pass,
             (tsr_settings){.simd = simd,
                            .strategy = i & 2 ? TSR_STRATEGY_REFERENCE : TSR_STRATEGY_TILES});
        for (uint32_t pixel = 0; pixel < SIZE * SIZE; pixel++)
            assert_int_equal(p.colors[pixel], pixel % 7 ? WHITE : BLACK);
        assert_true(p.depths[0] == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(
            parallel_sprites_need_no_sorting_by_pixel_even_when_tilted_or_level_with_each_other),
        GFX_TEST(a_sprite_is_shaded_once_in_a_pixel_with_four_samples),
        GFX_TEST(sprites_that_cross_or_differ_only_by_rounding_are_sorted_in_each_pixel),
        GFX_TEST(triangles_whose_boxes_alone_reach_a_tile_do_not_end_its_blending),
        SIMD_CASES(nothing_is_drawn_over_a_loaded_depth_that_is_not_a_number),
        GFX_TEST(a_tile_with_thousands_of_blended_triangles_draws_them_all_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
