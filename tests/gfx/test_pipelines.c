/* Each part of a pipeline, against values that are worked out by hand. */
#include "figures.h"

#define SIZE 32
#define PIPELINE(...) NEW(tsr_pipeline, __VA_ARGS__)

static tsr_draw sheet(float left, float right, float depth, uint32_t color,
                      const tsr_pipeline *pipeline)
{
    tsr_draw one = painted(rectangle(left, 0, right, SIZE, depth), color);
    one.pipeline = pipeline;
    return one;
}

static uint32_t laid_over(uint32_t below, uint32_t above, const tsr_pipeline *pipeline)
{
    const tsr_draw draws[] = {sheet(0, SIZE, 0.5f, below, PIPELINE(0)),
                              sheet(0, SIZE, 0.25f, above, pipeline)};
    return draw_figures(SIZE, draws, 2).colors[0];
}

TEST(factors_equations_logic_and_the_write_mask)
{
    const uint32_t below = 0x40ff8000, above = 0x80336699;
    const struct {
        tsr_pipeline pipeline;
        uint32_t color;
    } cases[] = {
        {{.blend = {TSR_FACTOR_SOURCE_ALPHA, .target = TSR_FACTOR_ONE_MINUS_SOURCE_ALPHA}},
         0x6099734d},
        {{.blend = {TSR_FACTOR_TARGET_COLOR, .source_alpha = TSR_FACTOR_ONE}}, 0x80333300},
        {{.blend = {TSR_FACTOR_ONE, .target = TSR_FACTOR_ONE}}, 0xc0ffe699},
        {{.blend = {.target = TSR_FACTOR_ONE, .equation = TSR_EQUATION_SUBTRACT}}, 0x40000099},
        {{.blend = {.target = TSR_FACTOR_ONE, .equation = TSR_EQUATION_REVERSE_SUBTRACT}},
         0x00cc1a00},
        {{.blend.equation = TSR_EQUATION_MIN}, 0x40336600},
        {{.blend = {TSR_FACTOR_CONSTANT_COLOR, .constant = 0xff00ff55}}, 0x80006633},
        {{.blend.source = TSR_FACTOR_SOURCE_ALPHA_SATURATE}, 0x801a334d},
        {{.logic = TSR_LOGIC_XOR}, below ^ above},
        {{.logic = TSR_LOGIC_AND_REVERSE}, above & ~below},
        {{.kept_bits = 0x00ff00ff}, 0x80ff6600},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(laid_over(below, above, &cases[i].pipeline), cases[i].color);
}

TEST(every_depth_test)
{
    for (tsr_compare test = TSR_COMPARE_NEVER; test <= TSR_COMPARE_ALWAYS; test++) {
        const tsr_pipeline *pipeline = PIPELINE(.depth_test = test, .keeps_depth = test % 2);
        const tsr_draw draws[] = {
            sheet(0, SIZE, 0.5f, BLUE, NULL), sheet(0, 1, 0.25f, RED, pipeline),
            sheet(1, 2, 0.5f, RED, pipeline), sheet(2, 3, 0.75f, RED, pipeline),
            sheet(3, 4, 1.5f, RED, pipeline),
        };
        const picture p = draw_figures(SIZE, draws, COUNT_OF(draws));
        for (uint32_t x = 0; x < 4; x++) {
            const bool passes = (test - TSR_COMPARE_NEVER) >> x & 1;
            assert_int_equal(p.colors[x], passes ? RED : BLUE);
            assert_near(p.depths[x], passes && !pipeline->keeps_depth ? 0.25 * (x + 1) : 0.5, 0);
        }
    }
}

TEST(blending_follows_the_order_of_many_triangles_and_not_their_depth)
{
    enum {
        LAYERS = 20000
    }; /* More packets than a bin sorts at once. */
    tsr_vec3 *corners = ALLOCATE(tsr_vec3, 3 * LAYERS);
    uint32_t *colors = ALLOCATE(uint32_t, 3 * LAYERS), expected = BLACK;
    seed_random(1);
    for (size_t i = 0; i < LAYERS; i++) {
        const float z = random_between(0.1f, 0.9f);
        const tsr_vec3 own[] = {{0, 0, z}, {i % 97 ? 2 : 1e6f, 0, z}, {0, 1.5f, z}};
        memcpy(corners + 3 * i, own, sizeof own);
        colors[3 * i] = colors[3 * i + 1] = colors[3 * i + 2] = random_bits();
        expected = ~(colors[3 * i] ^ expected);
    }
    tsr_draw one = painted(mesh_of(corners, 3 * LAYERS), WHITE);
    ((tsr_mesh *)one.mesh)->colors.data = colors;
    one.pipeline = PIPELINE(.keeps_depth = true, .logic = TSR_LOGIC_EQUIVALENT);
    assert_int_equal(draw_figures(8, &one, 1).colors[0], expected);

    one.pipeline = PIPELINE(.depth_test = TSR_COMPARE_ALWAYS);
    assert_int_equal(draw_figures(8, &one, 1).colors[0], colors[3 * LAYERS - 1]);
}

TEST(the_stencil_counts_hidden_layers_and_then_selects_them)
{
    const tsr_pipeline *counting =
        PIPELINE(.stencil.on_depth_fail = TSR_STENCIL_INCREMENT, .kept_bits = UINT32_MAX);
    uint64_t samples;
    tsr_draw draws[] = {
        sheet(0, SIZE, 0.5f, BLUE, NULL),
        sheet(0, 20, 0.75f, GREEN, counting),
        sheet(12, SIZE, 0.75f, GREEN, counting),
        sheet(0, SIZE, 0.25f, RED, PIPELINE(.stencil = {TSR_COMPARE_EQUAL, .reference = 7})),
        sheet(0, 16, 0.1f, BLUE, NULL),
    };
    draws[3].visible_samples = &samples;
    tsr_pass pass = pixel_pass(SIZE, SIZE, draws, COUNT_OF(draws));
    pass.clear_stencil = 5;
    pass.stencil = (tsr_stencil_surface){ALLOCATE(uint8_t, SIZE * SIZE), SIZE, SIZE};
    const picture p = draw_every_way(SIZE, SIZE, pass);
    assert_rectangle(&p, (tsr_rect){16, 0, 4, SIZE}, RED, BLUE);
    assert_int_equal(samples, 8 * SIZE);
    assert_int_equal(pass.stencil.values[11], 6);
    assert_int_equal(pass.stencil.values[12], 7);
}

TEST(the_alpha_test_takes_any_comparison)
{
    tsr_draw one = sheet(0, SIZE, 0.5f, 0x40ff0000, PIPELINE(.alpha_test = TSR_COMPARE_LESS));
    one.material = paint(0x40ff0000, TSR_ALPHA_MASK);
    assert_int_equal(draw_figures(SIZE, &one, 1).colors[0], 0x40ff0000);
    one.pipeline = PIPELINE(0);
    assert_int_equal(draw_figures(SIZE, &one, 1).colors[0], BLACK);
}

TEST(clip_planes_cut_in_world_space)
{
    static const float planes[][4] = {{1, 0, 0, -4}, {-2, 0, 0, 40}, {0, -1, 0, 9}};
    const tsr_draw one =
        sheet(0, SIZE, 0.5f, RED, PIPELINE(.clip_planes = planes, .clip_plane_count = 3));
    const picture p = draw_figures(SIZE, &one, 1);
    assert_rectangle(&p, (tsr_rect){4, 0, 16, 9}, RED, BLACK);
}

TEST(flat_shading_takes_the_first_vertex)
{
    static const uint32_t colors[] = {GREEN, RED, BLUE};
    tsr_mesh *mesh =
        triangle((tsr_vec3){0, 0, 0.5f}, (tsr_vec3){99, 0, 0.5f}, (tsr_vec3){0, 99, 0.5f});
    mesh->colors.data = colors;
    tsr_draw one = painted(mesh, WHITE);
    one.pipeline = PIPELINE(.flat = true);
    const picture p = draw_figures(SIZE, &one, 1);
    assert_int_equal(count_color(&p, GREEN), SIZE * SIZE);
}

TEST(the_depth_range_and_the_offset_move_what_is_stored)
{
    static const float range[] = {0.75f, 0.25f};
    const tsr_draw draws[] = {sheet(0, 1, 0.25f, RED, PIPELINE(.depth_range = range)),
                              sheet(1, 2, 0.25f, RED, PIPELINE(.offset_steps = -4096))};
    const picture p = draw_figures(SIZE, draws, 2);
    assert_near(p.depths[0], 0.625, 0);
    assert_near(p.depths[1], 0.25 - 0x1p-10, 0);
}

TEST(an_upright_line_has_one_pixel_in_each_column)
{
    tsr_draw one = painted(mesh_of((tsr_vec3[]){{2, 3.2f, 0.5f}, {28, 25.1f, 0.5f}}, 2), RED);
    one.primitive = TSR_PRIMITIVE_LINES;
    one.pipeline = PIPELINE(.upright_lines = true);
    const picture p = draw_figures(SIZE, &one, 1);
    assert_int_equal(count_color(&p, RED), 26);
}

TEST(a_bad_pipeline_is_refused)
{
    const tsr_pipeline bad[] = {{.depth_test = 9},
                                {.blend.target = 16},
                                {.stencil.on_pass = 8},
                                {.clip_plane_count = 1},
                                {.depth_range = (float[]){0, 2}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const picture p = make_picture(SIZE, SIZE);
        const tsr_draw one = sheet(0, 1, 0.5f, RED, &bad[i]);
        const tsr_pass pass = aimed_at(&p, pixel_pass(SIZE, SIZE, &one, 1));
        assert_int_equal(tsr_render(shared_renderer(), &(tsr_frame){&pass, .pass_count = 1}, NULL),
                         TSR_ERROR_BAD_PIPELINE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(factors_equations_logic_and_the_write_mask),
        GFX_TEST(every_depth_test),
        GFX_TEST(blending_follows_the_order_of_many_triangles_and_not_their_depth),
        GFX_TEST(the_stencil_counts_hidden_layers_and_then_selects_them),
        GFX_TEST(the_alpha_test_takes_any_comparison),
        GFX_TEST(clip_planes_cut_in_world_space),
        GFX_TEST(flat_shading_takes_the_first_vertex),
        GFX_TEST(the_depth_range_and_the_offset_move_what_is_stored),
        GFX_TEST(an_upright_line_has_one_pixel_in_each_column),
        GFX_TEST(a_bad_pipeline_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
