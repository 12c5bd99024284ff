/* Covers, flat triangles, gathered masks and steady mip levels save work, and change no pixel. */
#include "figures.h"
#include "random_scene.h"
#include "shaders.h"

#define SIZE 64

/* One triangle over the whole target, whose depth goes from `left` to `right` across it. */
static tsr_mesh *slope(float left, float right)
{
    return triangle((tsr_vec3){0, -SIZE, left}, (tsr_vec3){0, 3 * SIZE, left},
                    (tsr_vec3){2 * SIZE, SIZE, 2 * right - left});
}

/* With no depth target, a covered region's samples are never written. */
static picture draw_colors_only(const tsr_draw *draws, uint32_t count)
{
    const picture expected = draw_figures(SIZE, draws, count);
    picture p = make_picture(SIZE, SIZE);
    p.depths = NULL;
    for (tsr_simd simd = TSR_SIMD_SCALAR; simd <= tsr_simd_best(); simd++) {
        memset(p.colors, 0, sizeof(uint32_t) * SIZE * SIZE);
        draw(&p, pixel_pass(SIZE, SIZE, draws, count), (tsr_settings){.simd = simd});
        assert_memory_equal(p.colors, expected.colors, sizeof(uint32_t) * SIZE * SIZE);
    }
    return p;
}

TEST(a_cover_gives_way_only_where_another_triangle_is_nearer)
{
    /* They cross inside the second column of regions. */
    const tsr_draw crossing[] = {painted(slope(0.25f, 0.5f), RED),
                                 painted(slope(0.328125f, 0.328125f), GREEN)};
    picture p = draw_colors_only(crossing, 2);
    assert_rectangle(&p, (tsr_rect){0, 0, 20, SIZE}, RED, GREEN);
    assert_int_equal(p.stats.fragments_shaded, SIZE * SIZE);

    /* The wall's near end makes it the first to be drawn, so the speck meets a cover. */
    const tsr_draw specked[] = {painted(slope(0.125f, 0.5f), RED),
                                painted(rectangle(50, 10, 52, 13, 0.25f), GREEN),
                                painted(rectangle(1, 10, 3, 13, 0.25f), BLUE)};
    p = draw_colors_only(specked, 3);
    assert_rectangle(&p, (tsr_rect){50, 10, 2, 3}, GREEN, RED);
}

TEST(a_cover_loses_a_tie_to_an_earlier_draw_and_the_far_plane_is_not_drawn)
{
    for (uint32_t nearer = 0; nearer < 2; nearer++) {
        tsr_draw draws[2];
        for (uint32_t i = 0; i < 2; i++) {
            /* A speck in front, beside the target's edge, decides which is rasterized first. */
            const float speck = i == nearer ? 0.1f : 0.2f;
            const tsr_vec3 corners[] = {{-1, -1, 0.5f}, {-1, 200, 0.5f}, {200, -1, 0.5f},
                                        {-9, 0, speck}, {-9, 1, speck},  {-8, 0, speck}};
            draws[i] = painted(mesh_of(corners, 6), i ? RED : GREEN);
        }
        const picture p = draw_colors_only(draws, 2);
        assert_int_equal(count_color(&p, GREEN), SIZE * SIZE);
    }
    const tsr_draw distant = painted(slope(1, 1), RED);
    const picture p = draw_colors_only(&distant, 1);
    assert_int_equal(count_color(&p, BLACK), SIZE * SIZE);
}

TEST(a_cover_outlasts_ranking_and_the_forgetting_of_hidden_triangles)
{
    enum {
        CROWDS = 5,
        PLACES = 200
    };
    for (uint32_t specks = 8 * PLACES; specks <= 8000; specks *= 5) {
        /* The wall is drawn first, and is hidden in the one region that the others write. */
        tsr_draw draws[CROWDS + 2] = {painted(slope(0.5f, 0.3f), RED),
                                      painted(rectangle(0, 0, 16, 16, 0.25f), GREEN)};
        for (uint32_t crowd = 0; crowd < CROWDS; crowd++) {
            tsr_vec3 *corners = ALLOCATE(tsr_vec3, 3 * specks);
            for (uint32_t i = 0; i < 3 * specks; i++) {
                const uint32_t speck = i / 3, place = speck * PLACES / specks, row = place / 15;
                const uint32_t behind = (crowd + place) % CROWDS;
                corners[i] = (tsr_vec3){place % 15 + (i % 3 == 2) * 1.2f, row + (i % 3 == 1) * 1.2f,
                                        0.15f + 1e-4f * place + 1e-5f * behind};
            }
            draws[2 + crowd] = painted(packed(mesh_of(corners, 3 * specks)), BLUE - crowd);
        }
        const picture p = draw_colors_only(draws, COUNT_OF(draws));
        assert_int_equal(count_color(&p, RED), SIZE * SIZE - 16 * 16);
        assert_int_equal(count_color(&p, BLUE), PLACES / CROWDS);
        assert_int_equal(p.stats.tile_compactions, specks == 8000);
    }
}

TEST(a_flat_triangle_has_its_corners_value_exactly_from_either_side_and_when_clipped)
{
    static const float values[3][4] = {{1.2345f}, {1.2345f}, {1.2345f}};
    uint32_t bits;
    memcpy(&bits, values, sizeof bits);
    for (uint32_t way = 0; way < 8; way++) {
        const float near_z = way & 1 ? 8 : -0.5f, side = way & 2 ? 40 : -40;
        const probe wanted = way & 4 ? PROBE_DY : PROBE_VALUE;
        tsr_mesh *mesh = triangle((tsr_vec3){side, -1, near_z}, (tsr_vec3){-side, -1, near_z},
                                  (tsr_vec3){0, -1, -64});
        mesh->custom.data = values;
        const tsr_material material = {
            .shader = &probe_shader, .uniforms = &wanted, .double_sided = true};
        const tsr_draw item = {mesh, .material = &material};
        tsr_pass pass = pixel_pass(1, 1, &item, 1);
        pass.view_projection = tsr_mat4_perspective(TSR_PI / 2, 1, 0.25f, 100);
        const picture p = draw_every_way(SIZE, SIZE, pass);
        for (uint32_t i = 36 * SIZE; i < SIZE * SIZE; i++)
            assert_int_equal(p.colors[i] & 0x7fffff, wanted == PROBE_VALUE ? bits >> 8 : 0);
    }
}

TEST(a_flat_triangle_is_lit_by_the_side_that_shows_and_may_share_a_tile_with_a_graded_one)
{
    for (uint32_t way = 0; way < 4; way++) {
        const float back = way & 1 ? SIZE : 0;
        const tsr_vec3 corners[] = {
            {0, 0, 0.5f},       {back, SIZE - back, 0.5f}, {SIZE - back, back, 0.5f},
            {SIZE, SIZE, 0.5f}, {SIZE, 0, 0.5f},           {0, SIZE, 0.5f}};
        tsr_mesh *mesh = mesh_of(corners, 6);
        mesh->normals.data =
            (const tsr_vec3[]){{1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
        mesh->colors.data = (const uint32_t[]){RED, RED, RED, GREEN, GREEN, way & 2 ? BLUE : GREEN};
        const tsr_draw item = painted(mesh, WHITE);
        const picture p = draw_colors_only(&item, 1);
        assert_near(channel_of(color_at(&p, 5, 5), 2), way & 1 ? 0.3 * 255 : 255, 0.5);
        assert_int_equal(count_color(&p, color_at(&p, 5, 5)), SIZE * (SIZE - 1) / 2);
        assert_true((count_color(&p, GREEN) == SIZE * (SIZE + 1) / 2) == !(way & 2));
    }
}

TEST(thousands_of_flat_triangles_in_a_tile_each_keep_their_colour)
{
    enum {
        CORNERS = 3 * SIZE * SIZE
    };
    tsr_vec3 *corners = ALLOCATE(tsr_vec3, CORNERS);
    uint32_t *colors = ALLOCATE(uint32_t, CORNERS);
    for (uint32_t i = 0; i < CORNERS; i++) {
        const uint32_t x = i / 3 % SIZE, y = i / 3 / SIZE;
        corners[i] = (tsr_vec3){x + (i % 3 == 2 ? 1.2f : 0), y + (i % 3 == 1 ? 1.2f : 0), 0.5f};
        colors[i] = BLACK + i / 3;
    }
    tsr_mesh *mesh = mesh_of(corners, CORNERS);
    const tsr_draw item = painted(mesh, WHITE);
    picture p = draw_colors_only(&item, 1); /* With no varyings, the runs are longest. */
    assert_int_equal(count_color(&p, WHITE), SIZE * SIZE);
    mesh->colors.data = colors;
    p = draw_colors_only(&item, 1);
    for (uint32_t i = 0; i < SIZE * SIZE; i++)
        assert_int_equal(p.colors[i], BLACK + i);
}

TEST(a_mask_judges_scattered_pixels_each_at_its_own_place)
{
    enum {
        SPECKS = 600
    };
    seed_random(4);
    tsr_draw item = painted(packed(scattered_triangles(SPECKS, SIZE, SIZE, 3)), WHITE);
    const picture unmasked = draw_figures(SIZE, &item, 1);
    item.material = &(tsr_material){.shader = &position_shader,
                                    .texture = random_texture(2, 2),
                                    .alpha_mode = TSR_ALPHA_MASK,
                                    .double_sided = true};
    const picture p = draw_figures(SIZE, &item, 1);
    assert_true(count_color(&unmasked, BLACK) < SIZE * SIZE - SPECKS);
    for (uint32_t i = 0; i < SIZE * SIZE; i++)
        assert_true(p.depths[i] == (i % 2 ? 1 : unmasked.depths[i]));
}

/* Its texels are all different, so a wrong level or a wrong neighbour at an edge shows. */
static tsr_texture *noise_texture(void)
{
    const uint32_t width = 1 + random_below(300), height = 1 + random_below(300);
    const size_t count = tsr_texture_size(width, height) / sizeof(uint32_t);
    uint32_t *texels = ALLOCATE(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        texels[i] = random_bits();
    tsr_texture *texture = ALLOCATE(tsr_texture, 1);
    assert_int_equal(tsr_texture_view(texture, texels, width, height, 0), TSR_OK);
    texture->wrap_u = (tsr_wrap)random_below(3);
    texture->wrap_v = one_in(2) ? texture->wrap_u : (tsr_wrap)random_below(3);
    texture->filter = one_in(4) ? (tsr_filter)random_below(3) : TSR_FILTER_BILINEAR;
    return texture;
}

TEST(a_level_is_taken_as_steady_only_where_every_pixel_would_choose_it)
{
    seed_random(13);
    for (uint32_t i = 0; i < repeats(400); i++) {
        /* A wall at any slant, whose texture starts at any distance from its origin. */
        const float slant = exp2f(random_between(-7, 1)), repeat = exp2f(random_between(-2, 3));
        const float origin = one_in(2) ? 0 : exp2f(random_between(0, 20));
        tsr_vec3 corners[3] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};
        float uvs[3][2];
        for (int k = 0; k < 3; k++) {
            const float distance = exp2f(slant * random_between(-1, 1));
            corners[k] = tsr_vec3_scale((tsr_vec3){corners[k].x, corners[k].y, -1}, distance);
            uvs[k][0] = origin + repeat * random_between(-1, 1);
            uvs[k][1] = origin + repeat * random_between(-1, 1);
        }
        tsr_mesh *mesh = mesh_of(corners, 3);
        mesh->uvs.data = uvs;
        const tsr_material material = {.texture = noise_texture(),
                                       .alpha_mode = (tsr_alpha_mode)random_below(3)};
        const tsr_draw item = {mesh, .material = &material};
        tsr_pass pass = pixel_pass(1, 1, &item, 1);
        pass.view_projection = tsr_mat4_perspective(TSR_PI / 2, 1, 0.01f, 100);
        const picture p = draw_every_way(SIZE, SIZE, pass);
        assert_true(material.alpha_mode != TSR_ALPHA_OPAQUE ||
                    p.stats.fragments_shaded == SIZE * SIZE);
        free_allocations(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_cover_gives_way_only_where_another_triangle_is_nearer),
        GFX_TEST(a_cover_loses_a_tie_to_an_earlier_draw_and_the_far_plane_is_not_drawn),
        GFX_TEST(a_cover_outlasts_ranking_and_the_forgetting_of_hidden_triangles),
        GFX_TEST(a_flat_triangle_has_its_corners_value_exactly_from_either_side_and_when_clipped),
        GFX_TEST(
            a_flat_triangle_is_lit_by_the_side_that_shows_and_may_share_a_tile_with_a_graded_one),
        GFX_TEST(thousands_of_flat_triangles_in_a_tile_each_keep_their_colour),
        GFX_TEST(a_mask_judges_scattered_pixels_each_at_its_own_place),
        GFX_TEST(a_level_is_taken_as_steady_only_where_every_pixel_would_choose_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
