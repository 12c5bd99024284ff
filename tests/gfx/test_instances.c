/* What a draw can do to its instances: colour them, turn them to the camera, and bias their depth.
 */
#include "figures.h"

#define SIZE 64

static const tsr_mesh *shape(tsr_shape wanted)
{
    tsr_mesh *mesh = ALLOCATE(tsr_mesh, 1);
    const size_t size = tsr_shape_size(&wanted);
    assert_int_equal(tsr_shape_init(mesh, allocate(size), size, &wanted), TSR_OK);
    return mesh;
}

static tsr_pass seen_from(tsr_vec3 eye, const tsr_draw *draws, uint32_t count)
{
    return (tsr_pass){
        .view_projection =
            tsr_mat4_multiply(tsr_mat4_perspective(TSR_PI / 2, 1, 0.5f, 500),
                              tsr_mat4_look_at(eye, (tsr_vec3){0}, (tsr_vec3){0, 1, 0})),
        .clear_color = BLACK,
        .draws = draws,
        .draw_count = count,
        .shading = tsr_shading_unlit,
    };
}

TEST(an_instances_colour_is_as_if_its_vertices_had_it)
{
    tsr_shading *const shadings[] = {tsr_shading_unlit, tsr_shading_lit, tsr_shading_lit_shadowed,
                                     tsr_shading_pbr};
    const uint32_t colors[] = {0xffff8000, 0x804080ff};
    const tsr_mat4 places[] = {tsr_mat4_translation((tsr_vec3){-1, 0, 0}),
                               tsr_mat4_translation((tsr_vec3){1, 0, 0.5f})};
    const tsr_mesh *ball = shape((tsr_shape){TSR_SHAPE_SPHERE, .radius = 1.2f});
    tsr_draw apart[2];
    for (uint32_t i = 0; i < 2; i++) {
        tsr_mesh *own = ALLOCATE(tsr_mesh, 1);
        uint32_t *each = ALLOCATE(uint32_t, ball->vertex_count);
        for (uint32_t vertex = 0; vertex < ball->vertex_count; vertex++)
            each[vertex] = colors[i];
        *own = *ball;
        own->colors = (tsr_attribute){.data = each};
        apart[i] = (tsr_draw){own, .transforms = &places[i]};
    }
    for (uint32_t way = 0; way < 2 * COUNT_OF(shadings); way++) {
        const tsr_material material = {.alpha_mode = way % 2 ? TSR_ALPHA_BLEND : TSR_ALPHA_OPAQUE};
        const tsr_draw together = {ball, &material, places, NEW(uint32_t, 2),
                                   .instance_colors = colors};
        apart[0].material = apart[1].material = &material;
        tsr_pass one = seen_from((tsr_vec3){0, 1, 3}, &together, 1);
        tsr_pass two = seen_from((tsr_vec3){0, 1, 3}, apart, 2);
        one.shading = two.shading = shadings[way / 2];
        const picture a = draw_every_way(SIZE, SIZE, one), b = draw_every_way(SIZE, SIZE, two);
        assert_true(channel_of(color_at(&a, 20, 32), 2) > channel_of(color_at(&a, 20, 32), 0));
        for (uint32_t i = 0; i < SIZE * SIZE; i++)
            for (uint32_t channel = 0; channel < 3; channel++)
                assert_near(channel_of(a.colors[i], channel), channel_of(b.colors[i], channel), 1);
    }
}

TEST(a_billboard_is_the_same_upright_rectangle_from_every_side)
{
    const tsr_mat4 stretch = tsr_mat4_scaling((tsr_vec3){4, 2, 1});
    const tsr_draw card = {packed(shape((tsr_shape){TSR_SHAPE_QUAD, .size = {1, 1, 0}})),
                           .transforms = &stretch, .billboard = true};
    seed_random(1);
    for (int i = 0; i < 10; i++) {
        const tsr_vec3 eye = tsr_vec3_scale(tsr_vec3_normalize(random_vec3(1)), 4);
        const picture p = draw_every_way(SIZE, SIZE, seen_from(eye, &card, 1));
        assert_rectangle(&p, (tsr_rect){16, 24, 32, 16}, WHITE, BLACK);
    }
}

TEST(a_biased_decal_covers_its_ground_near_and_far_and_keeps_its_outline)
{
    for (int reach = 1; reach <= 100; reach *= 10) {
        const float scale = (float)reach;
        const tsr_shape ground = {TSR_SHAPE_GRID, .size = {9 * scale, 0, 9 * scale}, .columns = 3};
        const tsr_shape stain = {TSR_SHAPE_GRID, .size = {2 * scale, 0, 2 * scale}};
        tsr_draw draws[] = {painted(shape(stain), RED), painted(shape(ground), GREEN),
                            painted(shape(stain), RED)};
        const tsr_vec3 eye = {0.7f * scale, 1.1f * scale, 2 * scale};
        const picture alone = draw_every_way(SIZE, SIZE, seen_from(eye, draws, 1));
        const picture fighting = draw_every_way(SIZE, SIZE, seen_from(eye, draws + 1, 2));
        assert_true(count_color(&fighting, RED) < count_color(&alone, RED));

        draws[2].depth_bias = 0.001f;
        const picture biased = draw_every_way(SIZE, SIZE, seen_from(eye, draws + 1, 2));
        for (uint32_t i = 0; i < SIZE * SIZE; i++)
            assert_int_equal(biased.colors[i] == RED, alone.colors[i] == RED);
    }
}

TEST(a_pixels_ray_picks_what_the_pixel_shows)
{
    enum {
        COUNT = 6
    };
    const tsr_shape kinds[] = {
        {TSR_SHAPE_BOX, .size = {1, 2, 1}},
        {TSR_SHAPE_TORUS, .radius = 1, .second_radius = 0.3f},
        {TSR_SHAPE_CYLINDER, .size.y = 2, .radius = 0.7f},
        {TSR_SHAPE_QUAD, .size = {2, 1, 0}},
    };
    tsr_draw draws[COUNT_OF(kinds)];
    tsr_mat4 places[COUNT_OF(kinds)][COUNT];
    uint32_t names[COUNT_OF(kinds)][COUNT];
    seed_random(2);
    for (uint32_t d = 0; d < COUNT_OF(kinds); d++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            places[d][i] = tsr_mat4_translation(random_vec3(4));
            places[d][i] = tsr_mat4_multiply(places[d][i], tsr_mat4_rotation(random_vec3(1), 1));
            places[d][i] = tsr_mat4_multiply(places[d][i],
                                             tsr_mat4_scaling((tsr_vec3){i % 2 ? -1 : 1.5f, 1, 1}));
            names[d][i] = 0xff800000 | d << 12 | i << 4;
        }
        draws[d] = (tsr_draw){d % 2 ? packed(shape(kinds[d])) : shape(kinds[d]),
                              .transforms = places[d], .instances = NEW(uint32_t, COUNT),
                              .instance_colors = names[d], .billboard = d == 3};
    }
    tsr_pass pass = seen_from((tsr_vec3){3, 2, 7}, draws, COUNT_OF(draws));
    pass.viewport_rect = &(tsr_rect){-8, -4, 80, 76};
    const picture p = draw_every_way(SIZE, SIZE, pass);
    pass = aimed_at(&p, pass);

    uint32_t hits = 0, disagreements = 0;
    for (uint32_t y = 0; y < SIZE; y++) {
        for (uint32_t x = 0; x < SIZE; x++) {
            const float across = (float)x + 0.5f, down = (float)y + 0.5f;
            const tsr_ray ray = tsr_pixel_ray(&pass, across, down);
            tsr_hit hit;
            const bool found = tsr_pick(&pass, ray, &hit);
            if (color_at(&p, x, y) != (found ? names[hit.draw][hit.instance] : BLACK)) {
                disagreements++;
            } else if (found) {
                hits++;
                const tsr_vec3 shown = tsr_unproject(&pass, across, down, depth_at(&p, x, y));
                assert_near(tsr_vec3_length(tsr_vec3_sub(shown, hit.point)), 0, 0.1);
                assert_true(tsr_vec3_dot(hit.normal, ray.direction) <= 0);
            }
        }
    }
    assert_true(hits > 800);
    assert_true(disagreements <= hits / 200); /* The picture's corners are snapped to a grid. */
}

TEST(a_matrix_times_its_inverse_is_the_identity)
{
    seed_random(3);
    for (int i = 0; i < 100; i++) {
        const tsr_mat4 matrix =
            seen_from(tsr_vec3_add(random_vec3(5), (tsr_vec3){6, 0, 0}), NULL, 0).view_projection;
        const tsr_mat4 product = tsr_mat4_multiply(matrix, tsr_mat4_inverse(matrix));
        for (int k = 0; k < 16; k++)
            assert_near(product.m[k], k % 5 == 0, 1e-4);
    }
    const tsr_mat4 none = tsr_mat4_inverse(tsr_mat4_scaling((tsr_vec3){1, 0, 1}));
    for (int k = 0; k < 16; k++)
        assert_true(none.m[k] == 0);
}

TEST(a_shape_that_cannot_be_made_has_no_size)
{
    assert_int_equal(tsr_shape_size(&(tsr_shape){.kind = TSR_SHAPE_SURFACE}), 0);
    assert_int_equal(tsr_shape_size(&(tsr_shape){TSR_SHAPE_GRID, .columns = 4097}), 0);
    tsr_mesh mesh;
    const tsr_shape box = {TSR_SHAPE_BOX, .size = {1, 1, 1}};
    const size_t size = tsr_shape_size(&box) - 1;
    assert_int_equal(tsr_shape_init(&mesh, allocate(size), size, &box), TSR_ERROR_MEMORY_TOO_SMALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(an_instances_colour_is_as_if_its_vertices_had_it),
        GFX_TEST(a_billboard_is_the_same_upright_rectangle_from_every_side),
        GFX_TEST(a_biased_decal_covers_its_ground_near_and_far_and_keeps_its_outline),
        GFX_TEST(a_pixels_ray_picks_what_the_pixel_shows),
        GFX_TEST(a_matrix_times_its_inverse_is_the_identity),
        GFX_TEST(a_shape_that_cannot_be_made_has_no_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
