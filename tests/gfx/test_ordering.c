/* Depth, ties, transparency and the work that hiding saves. */
#include "figures.h"

static tsr_draw sheet(float depth, uint32_t color, tsr_alpha_mode mode)
{
    return (tsr_draw){.mesh = rectangle(0, 0, 64, 64, depth), .material = paint(color, mode)};
}

static uint32_t over(uint32_t source, uint32_t behind)
{
    const double alpha = channel_of(source, 3) / 255;
    uint32_t result = BLACK;
    for (uint32_t c = 0; c < 3; c++)
        result |= lround(channel_of(source, c) * alpha + channel_of(behind, c) * (1 - alpha))
                  << (8 * c);
    return result;
}

TEST(the_nearest_surface_wins_in_any_order)
{
    for (uint32_t nearest = 0; nearest < 3; nearest++) {
        tsr_draw draws[3];
        for (uint32_t i = 0; i < 3; i++)
            draws[(nearest + i) % 3] = sheet(0.25f * (i + 1), i ? RED : GREEN, TSR_ALPHA_OPAQUE);
        picture p = draw_figures(64, draws, 3);
        assert_int_equal(count_color(&p, GREEN), 64 * 64);
        assert_true(depth_at(&p, 40, 9) == 0.25f);
    }
}

/* A speck in front makes a mesh the nearer, so it is rasterized before the one it ties with. */
static tsr_mesh *sheet_with_speck(float speck_depth)
{
    const tsr_vec3 corners[] = {
        {-1, -1, 0.5f},      {-1, 200, 0.5f},        {200, -1, 0.5f},
        {0, 0, speck_depth}, {0, 1.5f, speck_depth}, {1.5f, 0, speck_depth},
    };
    return mesh_of(corners, 6);
}

TEST(at_equal_depth_the_first_draw_wins_whichever_is_rasterized_first)
{
    for (uint32_t i = 0; i < 8; i++) {
        tsr_draw draws[] = {{.mesh = sheet_with_speck(i & 1 ? 0.1f : 0.3f)},
                            {.mesh = sheet_with_speck(0.2f)}};
        draws[0].material = paint(GREEN, i & 2 ? TSR_ALPHA_MASK : TSR_ALPHA_OPAQUE);
        draws[1].material = paint(RED, i & 4 ? TSR_ALPHA_MASK : TSR_ALPHA_OPAQUE);
        picture p = draw_figures(64, draws, 2);
        assert_int_equal(count_color(&p, GREEN), 64 * 64 - !(i & 1));
    }
}

TEST(at_equal_depth_the_first_instance_and_the_first_triangle_win)
{
    enum {
        TRIANGLES = 200
    };
    tsr_vec3 corners[3 * TRIANGLES];
    uint32_t colors[3 * TRIANGLES];
    for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
        corners[i] = (tsr_vec3){i % 3 == 1 ? 40 : 0, i % 3 == 2 ? 40 : 0, 0.5f};
        colors[i] = i < 3 ? GREEN : RED;
    }
    tsr_mesh *mesh = mesh_of(corners, 3 * TRIANGLES);
    mesh->colors.data = colors;
    tsr_draw item = painted(packed(mesh), WHITE);
    picture p = draw_figures(16, &item, 1);
    assert_int_equal(count_color(&p, GREEN), 16 * 16);

    /* The second instance is turned round, so it would put red on the left. */
    tsr_mesh *ramp = rectangle(-16, 0, 16, 16, 0.5f);
    ramp->colors.data = (const uint32_t[]){RED, RED, GREEN, GREEN};
    item = painted(ramp, WHITE);
    const picture alone = draw_figures(16, &item, 1);
    item.transforms = (tsr_mat4[]){tsr_mat4_identity(), tsr_mat4_scaling((tsr_vec3){-1, 1, 1})};
    item.instances = &(uint32_t){2};
    p = draw_figures(16, &item, 1);
    assert_same_picture(&p, &alone);
}

TEST(an_opaque_pixel_is_shaded_once)
{
    tsr_draw draws[20];
    for (uint32_t i = 0; i < COUNT_OF(draws); i++)
        draws[i] = sheet(0.9f - 0.04f * i, BLACK + i, TSR_ALPHA_OPAQUE);
    picture p = draw_figures(64, draws, COUNT_OF(draws));
    assert_int_equal(count_color(&p, BLACK + 19), 64 * 64);
    assert_int_equal(p.stats.fragments_shaded, 64 * 64);

    seed_random(2);
    draws[0] = painted(scattered_triangles(400, 128, 128, 12), WHITE);
    p = draw_figures(128, draws, 1);
    assert_int_equal(p.stats.fragments_shaded, 128 * 128 - count_color(&p, BLACK));
}

TEST(with_four_samples_a_triangle_is_shaded_once_for_each_pixel)
{
    const tsr_draw item = sheet(0.5f, RED, TSR_ALPHA_OPAQUE);
    tsr_pass pass = pixel_pass(64, 64, &item, 1);
    pass.samples = 4;
    picture p = draw_every_way(64, 64, pass);
    assert_int_equal(count_color(&p, RED), 64 * 64);
    assert_int_equal(p.stats.fragments_shaded, 64 * 64 + 64); /* Two share the diagonal. */
}

TEST(hierarchical_depth_rejects_hidden_triangles_and_changes_nothing)
{
    seed_random(3);
    const tsr_mat4 behind = tsr_mat4_multiply(tsr_mat4_translation((tsr_vec3){0, 0, 0.5f}),
                                              tsr_mat4_scaling((tsr_vec3){1, 1, 0.5f}));
    tsr_draw draws[] = {painted(packed(scattered_triangles(500, 64, 64, 9)), WHITE),
                        sheet(0.25f, GREEN, TSR_ALPHA_OPAQUE)};
    draws[0].transforms = &behind;
    const picture wall = draw_figures(64, &draws[1], 1);
    const picture p = draw_figures(64, draws, 2);
    assert_same_picture(&p, &wall);
    assert_true(p.stats.bin_entries > 400);
    assert_int_equal(p.stats.early_rejections, p.stats.bin_entries - wall.stats.bin_entries);

    /* One open pixel is enough to let what lies behind it through. */
    const tsr_draw holed[] = {
        sheet(0.75f, RED, TSR_ALPHA_OPAQUE),
        painted(rectangle(0, 0, 64, 63, 0.25f), GREEN),
        painted(rectangle(0, 63, 63, 64, 0.25f), GREEN),
    };
    const picture through = draw_figures(64, holed, 3);
    assert_rectangle(&through, (tsr_rect){63, 63, 1, 1}, RED, GREEN);
}

TEST(blending_goes_from_far_to_near_however_many_layers_there_are)
{
    enum {
        MOST = 40
    };
    for (uint32_t layers = 1; layers <= MOST; layers += layers < 14 ? 1 : 13) {
        seed_random(layers);
        tsr_draw draws[MOST];
        uint32_t colors[MOST], levels[MOST];
        uint64_t counts[MOST];
        for (uint32_t i = 0; i < layers; i++) {
            colors[i] = (random_bits() & 0x1fffffff) + 0x10000000;
            levels[i] = random_below(16);
            draws[i] = sheet((float)levels[i] / 16, colors[i], TSR_ALPHA_BLEND);
            draws[i].visible_samples = &counts[i];
        }
        uint32_t expected = BLACK;
        for (uint32_t level = 16; level-- > 0;) {
            for (uint32_t i = 0; i < layers; i++)
                expected = levels[i] == level ? over(colors[i], expected) : expected;
        }
        picture p = draw_figures(16, draws, layers);
        assert_int_equal(count_color(&p, expected), 16 * 16);
        assert_int_equal(p.stats.fragments_shaded, layers * 16 * 16);
        for (uint32_t i = 0; i < layers; i++)
            assert_int_equal(counts[i], 16 * 16);
        assert_int_equal(p.stats.extra_blend_passes, 0);
    }
}

TEST(intersecting_translucent_surfaces_are_ordered_in_each_pixel)
{
    const uint32_t red = 0x80ff0000, blue = 0x800000ff;
    const tsr_draw draws[] = {
        {triangle((tsr_vec3){0, -99, 0}, (tsr_vec3){0, 199, 0}, (tsr_vec3){128, 0, 1}),
         .material = paint(red, TSR_ALPHA_BLEND)},
        sheet(21.0f / 128, blue, TSR_ALPHA_BLEND),
    };
    picture p = draw_figures(64, draws, 2);
    assert_rectangle(&p, (tsr_rect){0, 0, 21, 64}, over(red, over(blue, BLACK)),
                     over(blue, over(red, BLACK)));
}

TEST(blended_fragments_write_no_depth_and_must_be_strictly_nearer)
{
    const tsr_draw draws[] = {
        sheet(0.5f, 0x80ff0000, TSR_ALPHA_BLEND),
        painted(rectangle(0, 0, 20, 64, 0.5f), GREEN),
        painted(rectangle(20, 0, 64, 64, 0.75f), BLUE),
    };
    picture p = draw_figures(64, draws, 3);
    assert_rectangle(&p, (tsr_rect){0, 0, 20, 64}, GREEN, 0xff80007f);
    assert_true(depth_at(&p, 30, 30) == 0.75f);
}

TEST(additive_blending_adds_colour_times_alpha_and_saturates)
{
    const tsr_draw draws[] = {
        sheet(0.25f, 0x80ff4020, TSR_ALPHA_ADD),
        sheet(0.75f, 0xffc01001, TSR_ALPHA_OPAQUE),
        sheet(0.125f, 0x80000000, TSR_ALPHA_BLEND),
    };
    picture p = draw_figures(8, draws, 2);
    assert_int_equal(count_color(&p, 0xffff3011), 64);
    p = draw_figures(8, draws, 3);
    assert_int_equal(count_color(&p, over(0x80000000, 0xffff3011)), 64);
}

TEST(a_query_counts_the_samples_that_a_draw_owns_at_the_end)
{
    uint64_t counts[5];
    tsr_draw draws[] = {
        painted(rectangle(0, 0, 100, 100, 0.5f), RED),
        painted(rectangle(50, 50, 200, 200, 0.25f), GREEN),
        painted(rectangle(10, 10, 20, 20, 0.75f), BLUE),
        painted(rectangle(-20, 0, -10, 10, 0.1f), BLUE),
        {rectangle(40, 40, 60, 60, 0.375f), .material = paint(0x80ffffff, TSR_ALPHA_BLEND)},
    };
    const uint64_t pixels[] = {100 * 100 - 50 * 50, 78 * 78, 0, 0, 20 * 20 - 10 * 10};
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        draws[i].visible_samples = &counts[i];

    for (uint32_t way = 0; way < 4; way++) {
        picture p = make_picture(128, 128);
        tsr_pass pass = aimed_at(&p, pixel_pass(128, 128, draws, COUNT_OF(draws)));
        pass.samples = way & 1 ? 4 : 1;
        pass.color.pixels = way & 2 ? NULL : p.colors;
        memset(counts, 0xff, sizeof counts);
        const tsr_frame frame = {.passes = &pass, .pass_count = 1};
        assert_int_equal(tsr_render(shared_renderer(), &frame, NULL), TSR_OK);
        for (size_t i = 0; i < COUNT_OF(draws); i++)
            assert_int_equal(counts[i], pixels[i] * pass.samples);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(the_nearest_surface_wins_in_any_order),
        GFX_TEST(at_equal_depth_the_first_draw_wins_whichever_is_rasterized_first),
        GFX_TEST(at_equal_depth_the_first_instance_and_the_first_triangle_win),
        GFX_TEST(an_opaque_pixel_is_shaded_once),
        GFX_TEST(with_four_samples_a_triangle_is_shaded_once_for_each_pixel),
        GFX_TEST(hierarchical_depth_rejects_hidden_triangles_and_changes_nothing),
        GFX_TEST(blending_goes_from_far_to_near_however_many_layers_there_are),
        GFX_TEST(intersecting_translucent_surfaces_are_ordered_in_each_pixel),
        GFX_TEST(blended_fragments_write_no_depth_and_must_be_strictly_nearer),
        GFX_TEST(additive_blending_adds_colour_times_alpha_and_saturates),
        GFX_TEST(a_query_counts_the_samples_that_a_draw_owns_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
