/* Which samples a triangle or a line covers, against answers that owe nothing to the renderer. */
#include "figures.h"
#include "shaders.h"

TEST(samples_on_an_edge_belong_to_its_top_or_left_side)
{
    const tsr_vec3 a = {0.5f, 0.5f, 0}, b = {5.5f, 0.5f, 0}, c = {5.5f, 5.5f, 0};
    const tsr_draw draws[] = {painted(triangle(a, c, (tsr_vec3){0.5f, 5.5f, 0}), GREEN),
                              painted(triangle(a, b, c), RED)};
    picture p = draw_figures(8, draws, 2);
    for (uint32_t y = 0; y < 8; y++) {
        for (uint32_t x = 0; x < 8; x++)
            assert_int_equal(color_at(&p, x, y), x > 4 || y > 4 ? BLACK : x >= y ? RED : GREEN);
    }
}

/*
 * In sixteenths of a pixel. The top-left rule is the same as moving the sample a little rightward,
 * and far less than that downward, after which it lies on no edge.
 */
static bool holds(int64_t corners[3][2], int64_t x, int64_t y)
{
    const __int128 scale = (__int128)1 << 60;
    int positive = 0, negative = 0;
    for (int i = 0; i < 3; i++) {
        const int64_t *from = corners[i], *to = corners[(i + 1) % 3];
        __int128 side = (to[0] - from[0]) * ((y - from[1]) * scale + 1) -
                        (to[1] - from[1]) * ((x - from[0]) * scale + (1 << 30));
        positive += side > 0;
        negative += side < 0;
    }
    return positive == 3 || negative == 3;
}

static void check_random_triangles(uint32_t samples, const int64_t (*offsets)[2])
{
    enum {
        SIZE = 32
    };
    for (uint32_t seed = 0; seed < repeats(400); seed++) {
        seed_random(seed);
        const int64_t step = 1 << random_below(4);
        int64_t corners[3][2];
        tsr_vec3 points[3];
        for (int i = 0; i < 3; i++) {
            const uint32_t reach = 16 * (one_in(4) ? 15000 : SIZE / 2 + 2);
            for (int k = 0; k < 2; k++)
                corners[i][k] = (8 * SIZE + (int64_t)random_below(2 * reach) - reach) / step * step;
            if (i > 0 && one_in(3))
                corners[i][seed % 2] = corners[0][seed % 2];
            points[i] = (tsr_vec3){(float)corners[i][0] / 16, (float)corners[i][1] / 16, 0.5f};
        }
        const tsr_draw item = painted(mesh_of(points, 3), WHITE);
        tsr_pass pass = pixel_pass(SIZE, SIZE, &item, 1);
        pass.samples = samples;
        picture p = draw_every_way(SIZE, SIZE, pass);

        for (uint32_t i = 0; i < SIZE * SIZE; i++) {
            uint32_t inside = 0;
            for (uint32_t s = 0; s < samples; s++)
                inside +=
                    holds(corners, i % SIZE * 16 + offsets[s][0], i / SIZE * 16 + offsets[s][1]);
            assert_int_equal(p.colors[i], BLACK | 0x010101 * lround(255.0 * inside / samples));
        }
        free_allocations(NULL);
    }
}

TEST(random_triangles_follow_the_fill_rule)
{
    check_random_triangles(1, (const int64_t[][2]){{8, 8}});
}

TEST(four_samples_lie_in_the_standard_places_and_resolve_to_their_mean)
{
    check_random_triangles(4, (const int64_t[][2]){{6, 2}, {14, 6}, {2, 10}, {10, 14}});
}

/* The cube from -1 to 1, with each face cut into squares. */
static tsr_mesh *closed_box(uint32_t cuts)
{
    static const uint32_t square[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const uint32_t count = 6 * 6 * cuts * cuts;
    tsr_vec3 *corners = ALLOCATE(tsr_vec3, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t face = i / 6 % 6, column = i / 36 % cuts, row = i / 36 / cuts;
        float p[3];
        p[face % 3] = face < 3 ? -1 : 1;
        p[(face + 1) % 3] = (float)(column + square[i % 6][0]) / (float)cuts * 2 - 1;
        p[(face + 2) % 3] = (float)(row + square[i % 6][1]) / (float)cuts * 2 - 1;
        corners[i] = (tsr_vec3){p[0], p[1], p[2]};
    }
    return mesh_of(corners, count);
}

/* From inside a closed surface that adds 4 to what it covers, every pixel must be 4. */
TEST(shared_edges_cover_each_sample_once_even_when_clipped)
{
    uint64_t clipped = 0;
    for (uint32_t seed = 0; seed < MAX(repeats(100), 100); seed++) {
        seed_random(seed);
        const tsr_mesh *box = closed_box(1 + random_below(6));
        const tsr_draw item = {.mesh = seed % 2 ? packed(box) : box,
                               .material = paint(0xff040404, TSR_ALPHA_ADD)};
        const tsr_vec3 eye = random_vec3(0.6f);
        const tsr_mat4 view = tsr_mat4_look_at(eye, random_vec3(1), (tsr_vec3){0, 1, 0});
        const float fov = exp2f(random_between(-9, 1));
        tsr_pass pass = pixel_pass(1, 1, &item, 1);
        pass.view_projection = tsr_mat4_multiply(
            tsr_mat4_perspective(fov, 1.5f, exp2f(random_between(-10, -4)), 10), view);
        pass.samples = one_in(4) ? 4 : 1;
        picture p = draw_every_way(69, 45, pass);
        assert_int_equal(count_color(&p, 0xff040404), 69 * 45);
        clipped += p.stats.triangles_clipped;
        free_allocations(NULL);
    }
    assert_true(clipped > 0);
}

/* Snapping can fold the pieces of a thin clipped triangle over each other. */
TEST(a_clipped_sliver_blends_into_a_sample_at_most_once)
{
    seed_random(5);
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < MAX(repeats(400), 400); i++) {
        const float xs[3] = {-40000, random_between(-9000, 9000), 40000};
        tsr_vec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = (tsr_vec3){xs[k], 4.5f + random_between(-0.02f, 0.02f), 0.5f};
        const tsr_draw item = {mesh_of(corners, 3), .material = paint(0xff040404, TSR_ALPHA_ADD)};
        const picture p = draw_figures(8, &item, 1);
        assert_int_equal(count_color(&p, 0xff040404) + count_color(&p, BLACK), 8 * 8);
        drawn += count_color(&p, 0xff040404);
        free_allocations(NULL);
    }
    assert_true(drawn > 0);
}

TEST(flat_and_non_finite_triangles_are_dropped_and_their_neighbours_kept)
{
    const float odd[] = {NAN, INFINITY, -INFINITY};
    for (uint32_t i = 0; i < 3 * COUNT_OF(odd); i++) {
        float p[3] = {9, 3, 0.25f};
        p[i % 3] = odd[i / 3];
        const tsr_vec3 corners[] = {
            {0, 0, 0},       {0, 16, 0},      {p[0], p[1], p[2]}, {0.5f, 0.5f, 0},
            {4.5f, 4.5f, 0}, {9.5f, 9.5f, 0}, {2.5f, 2.5f, 0},    {2.5f, 2.5f, 0},
            {2.5f, 2.5f, 0}, {-1, -1, 0.5f},  {-1, 40, 0.5f},     {40, -1, 0.5f},
        };
        const tsr_mesh *mesh = mesh_of(corners, COUNT_OF(corners));
        const tsr_draw item = painted(i % 2 ? packed(mesh) : mesh, RED);
        picture drawn = draw_figures(16, &item, 1);
        assert_int_equal(drawn.stats.triangles_culled, 3);
        for (uint32_t k = 0; k < 16 * 16; k++)
            assert_true(drawn.depths[k] == 0.5f);
    }
}

TEST(a_triangle_millions_of_pixels_wide_keeps_its_edge)
{
    const float far = 0x1p22f;
    const tsr_draw item = painted(
        triangle((tsr_vec3){-far, 20, 0.5f}, (tsr_vec3){far, 20, 0.5f}, (tsr_vec3){0, far, 0.5f}),
        RED);
    picture p = draw_figures(64, &item, 1);
    assert_rectangle(&p, (tsr_rect){0, 20, 64, 44}, RED, BLACK);
    assert_int_equal(p.stats.triangles_clipped, 1);
}

TEST(the_near_and_far_planes_cut_a_slope_where_they_cross_it)
{
    /* Depth is (y - 16) / 32. */
    const tsr_draw item = painted(
        triangle((tsr_vec3){-200, 0, -0.5f}, (tsr_vec3){200, 0, -0.5f}, (tsr_vec3){0, 208, 6}),
        RED);
    picture p = draw_figures(64, &item, 1);
    assert_rectangle(&p, (tsr_rect){0, 16, 64, 32}, RED, BLACK);
    for (uint32_t y = 0; y < 64; y++)
        assert_near(depth_at(&p, 9, y), y >= 16 && y < 48 ? (y + 0.5 - 16) / 32 : 1, 1e-5);
}

static uint32_t pixels_drawn(tsr_draw item)
{
    const tsr_pass pass = {.view_projection = tsr_mat4_identity(), .draws = &item, .draw_count = 1};
    picture p = draw_every_way(16, 16, pass);
    return count_color(&p, WHITE);
}

TEST(anticlockwise_faces_are_the_front_and_a_mirror_keeps_them_so)
{
    const tsr_mat4 mirror = tsr_mat4_scaling((tsr_vec3){-1, 1, 1});
    const tsr_material both_sides = {.double_sided = true};
    for (int clipped = 0; clipped < 2; clipped++) {
        const tsr_vec3 a = {-9, -1, 0}, b = {9, -1, 0}, c = {0, 9, clipped ? -2 : 0};
        const tsr_mesh *front = triangle(a, b, c), *back = triangle(a, c, b);
        assert_int_equal(pixels_drawn((tsr_draw){.mesh = front}), 256);
        assert_int_equal(pixels_drawn((tsr_draw){.mesh = back}), 0);
        assert_int_equal(pixels_drawn((tsr_draw){.mesh = back, .material = &both_sides}), 256);
        assert_int_equal(pixels_drawn((tsr_draw){.mesh = front, .transforms = &mirror}), 256);
        assert_int_equal(pixels_drawn((tsr_draw){.mesh = back, .transforms = &mirror}), 0);
    }
}

static tsr_draw line(tsr_vec3 from, tsr_vec3 to, float width)
{
    return (tsr_draw){.mesh = mesh_of((tsr_vec3[]){from, to}, 2),
                      .primitive = TSR_PRIMITIVE_LINES,
                      .line_thickness = NEW(float, width)};
}

TEST(a_line_is_a_rectangle_of_its_width)
{
    tsr_draw item = line((tsr_vec3){4, 9.5f, 0}, (tsr_vec3){20, 9.5f, 0}, 1);
    picture p = draw_figures(32, &item, 1);
    assert_rectangle(&p, (tsr_rect){4, 9, 16, 1}, WHITE, BLACK);
    assert_int_equal(p.stats.triangles, 2);

    item = line((tsr_vec3){7.5f, 30, 0}, (tsr_vec3){7.5f, 2, 0}, 3);
    p = draw_every_way(32, 64, pixel_pass(32, 64, &item, 1));
    assert_rectangle(&p, (tsr_rect){6, 2, 3, 28}, WHITE, BLACK);

    item = line((tsr_vec3){-8, -6, 0}, (tsr_vec3){80, 60, 0}, 4.1f);
    p = draw_every_way(64, 32, pixel_pass(64, 32, &item, 1));
    for (uint32_t y = 0; y < 32; y++) {
        for (uint32_t x = 0; x < 64; x++)
            assert_int_equal(color_at(&p, x, y),
                             fabs(0.6 * (x + 0.5) - 0.8 * (y + 0.5)) < 2.05 ? WHITE : BLACK);
    }
}

TEST(a_line_that_passes_behind_the_eye_keeps_its_width_and_faces_the_front)
{
    const tsr_vec3 ends[2] = {{0, -1, -2}, {0, -1, 5}};
    const tsr_material material = {.shader = &position_shader, .alpha_mode = TSR_ALPHA_BLEND};
    for (int reversed = 0; reversed < 2; reversed++) {
        tsr_draw item = line(ends[reversed], ends[!reversed], 2);
        tsr_pass pass = pixel_pass(1, 1, &item, 1);
        pass.view_projection = tsr_mat4_perspective(TSR_PI / 2, 1, 0.1f, 10);
        picture p = draw_every_way(32, 32, pass);
        assert_rectangle(&p, (tsr_rect){15, 24, 2, 8}, WHITE, BLACK);

        /* Row 30 sees the point 0.128 of the way from the visible end. */
        const uint32_t colors[] = {BLACK, BLUE, BLACK};
        ((tsr_mesh *)item.mesh)->colors.data = colors + reversed;
        p = draw_every_way(32, 32, pass);
        assert_int_equal(color_at(&p, 16, 30), BLACK | 33);

        item.material = &material;
        p = draw_every_way(32, 32, pass);
        assert_int_equal(color_at(&p, 16, 30), 0xff101e00);
    }
}

TEST(a_wide_line_is_not_culled_by_bounds_just_outside_the_view)
{
    const tsr_vec3 ends[] = {{0, -3, 0}, {16, -3, 0}};
    tsr_mesh *mesh = mesh_of(ends, 2);
    mesh->bounds = (tsr_bounds){ends[0], ends[1]};
    const tsr_draw item = {
        .mesh = mesh, .primitive = TSR_PRIMITIVE_LINES, .line_thickness = &(float){10}};
    picture p = draw_figures(16, &item, 1);
    assert_rectangle(&p, (tsr_rect){0, 0, 16, 2}, WHITE, BLACK);
}

TEST(a_wireframe_is_the_lines_of_every_edge)
{
    enum {
        TRIANGLES = 300
    };
    seed_random(1);
    tsr_mesh *mesh = scattered_triangles(10, 64, 64, 9);
    uint32_t corners[3 * TRIANGLES], ends[6 * TRIANGLES];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = random_below(30);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = corners[i / 6 * 3 + (i % 6 + 1) / 2 % 3];

    mesh->indices = ends;
    mesh->index_count = COUNT_OF(ends);
    const picture expected =
        draw_figures(64, &(tsr_draw){.mesh = mesh, .primitive = TSR_PRIMITIVE_LINES}, 1);
    assert_in_range(count_color(&expected, BLACK), 100, 3000);

    mesh->indices = corners;
    mesh->index_count = COUNT_OF(corners);
    for (int pack = 0; pack < 2; pack++) {
        const tsr_draw item = {pack ? packed(mesh) : mesh, .primitive = TSR_PRIMITIVE_WIREFRAME};
        const picture p = draw_figures(64, &item, 1);
        assert_same_picture(&p, &expected);
        assert_int_equal(p.stats.triangles, 6 * TRIANGLES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(samples_on_an_edge_belong_to_its_top_or_left_side),
        GFX_TEST(random_triangles_follow_the_fill_rule),
        GFX_TEST(four_samples_lie_in_the_standard_places_and_resolve_to_their_mean),
        GFX_TEST(shared_edges_cover_each_sample_once_even_when_clipped),
        GFX_TEST(a_clipped_sliver_blends_into_a_sample_at_most_once),
        GFX_TEST(flat_and_non_finite_triangles_are_dropped_and_their_neighbours_kept),
        GFX_TEST(a_triangle_millions_of_pixels_wide_keeps_its_edge),
        GFX_TEST(the_near_and_far_planes_cut_a_slope_where_they_cross_it),
        GFX_TEST(anticlockwise_faces_are_the_front_and_a_mirror_keeps_them_so),
        GFX_TEST(a_line_is_a_rectangle_of_its_width),
        GFX_TEST(a_line_that_passes_behind_the_eye_keeps_its_width_and_faces_the_front),
        GFX_TEST(a_wide_line_is_not_culled_by_bounds_just_outside_the_view),
        GFX_TEST(a_wireframe_is_the_lines_of_every_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
