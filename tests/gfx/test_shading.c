/* Interpolation, lighting and masking, against values worked out here in doubles. */
#include "figures.h"
#include "shaders.h"

/* A floor at y = -1 under an eye with a field of view of 90 degrees, drawn 64 pixels square. */
static double distance_seen(double y)
{
    return 1 / (y / 32 - 1);
}

/* What the floor's vertices carry: x + 3 z. */
static double value_seen(double x, double y)
{
    return (x / 32 - 1 - 3) * distance_seen(y);
}

static void check_floor(float nearest_z, probe wanted)
{
    const tsr_vec3 corners[] = {{-40, -1, nearest_z}, {40, -1, nearest_z}, {0, -1, -64}};
    float values[3][4] = {{0}};
    for (int i = 0; i < 3; i++)
        values[i][0] = corners[i].x + 3 * corners[i].z;
    tsr_mesh *mesh = mesh_of(corners, 3);
    mesh->custom.data = values;
    const tsr_material material = {.shader = &probe_shader, .uniforms = &wanted};
    const tsr_draw item = {mesh, .material = &material};
    tsr_pass pass = pixel_pass(1, 1, &item, 1);
    pass.view_projection = tsr_mat4_perspective(TSR_PI / 2, 1, 0.25f, 100);
    const picture p = draw_every_way(64, 64, pass);
    assert_int_equal(p.stats.triangles_clipped, nearest_z > 0);

    for (uint32_t i = 36 * 64; i < 64 * 64; i++) {
        const uint32_t row = i / 64, bits = p.colors[i] << 8;
        const double x = i % 64 + 0.5, y = row + 0.5, h = 1e-4;
        const double expected[] = {
            [PROBE_VALUE] = value_seen(x, y),
            [PROBE_DX] = (value_seen(x + h, y) - value_seen(x - h, y)) / (2 * h),
            [PROBE_DY] = (value_seen(x, y + h) - value_seen(x, y - h)) / (2 * h),
        };
        float value;
        memcpy(&value, &bits, sizeof value);
        assert_near(value, expected[wanted], 1e-3 * fabs(expected[wanted]));
        assert_near(p.depths[i], (1 - 0.25 / distance_seen(y)) * 100 / 99.75, 1e-4);
    }
}

TEST(varyings_their_slopes_and_depth_are_perspective_correct)
{
    for (probe wanted = PROBE_VALUE; wanted <= PROBE_DY; wanted++) {
        check_floor(-0.5f, wanted);
        check_floor(8, wanted); /* Behind the eye. */
    }
}

static double light_on(double x, double y, double z)
{
    return 0.65 + 0.35 * (x + 2 * y + 3 * z) / sqrt(14 * (x * x + y * y + z * z));
}

static uint32_t middle_pixel(tsr_draw item, tsr_shading *shading)
{
    const tsr_pass pass = {.view_projection = tsr_mat4_identity(),
                           .draws = &item,
                           .draw_count = 1,
                           .shading = shading};
    const picture p = draw_every_way(5, 5, pass);
    return color_at(&p, 2, 2);
}

static tsr_mesh *facet(tsr_vec3 normal, bool front, bool clipped)
{
    const float side = front ? 1 : -1;
    tsr_mesh *mesh = triangle((tsr_vec3){-side, -1, 0}, (tsr_vec3){side, -1, 0},
                              (tsr_vec3){0, 9, clipped ? -3 : 0});
    mesh->normals = mesh_of((tsr_vec3[]){normal, normal, normal}, 3)->positions;
    return mesh;
}

TEST(lighting_follows_the_formula_and_a_back_face_reverses_its_normal)
{
    seed_random(11);
    for (uint32_t i = 0; i < 100; i++) {
        const tsr_vec3 n = random_vec3(exp2f(random_between(-8, 8)));
        const double side = i & 1 ? 1 : -1;
        const uint32_t color = middle_pixel(painted(facet(n, i & 1, i & 2), 0xffff8040), NULL);
        for (uint32_t c = 0; c < 3; c++)
            assert_near(channel_of(color, c),
                        channel_of(0xff8040, c) * light_on(side * n.x, side * n.y, side * n.z),
                        0.6);
    }
}

TEST(normals_are_normalised_in_each_pixel)
{
    tsr_mesh *mesh = rectangle(0, 0, 32, 32, 0.5f);
    mesh->normals.data = (tsr_vec3[]){{-1, 0, 0.25f}, {-1, 0, 0.25f}, {1, 0, 0.25f}, {1, 0, 0.25f}};
    const picture p = draw_figures(32, &(tsr_draw){.mesh = mesh}, 1);
    for (uint32_t x = 0; x < 32; x++)
        assert_near(channel_of(color_at(&p, x, 7), 0), 255 * light_on((x + 0.5) / 16 - 1, 0, 0.25),
                    0.6);
}

TEST(normals_follow_stretched_turned_and_mirrored_instances)
{
    const struct {
        tsr_mat4 transform;
        double light;
    } cases[] = {
        {tsr_mat4_scaling((tsr_vec3){4, 1, 0.5f}), light_on(0.25, 1, 2)},
        {tsr_mat4_scaling((tsr_vec3){-1, 1, 1}), light_on(-1, 1, 1)},
        {tsr_mat4_scaling((tsr_vec3){1, -2, 1}), light_on(1, -0.5, 1)},
        {tsr_mat4_scaling((tsr_vec3){1000, 1000, 1000}), light_on(1, 1, 1)},
        {tsr_mat4_rotation((tsr_vec3){0, 0, 1}, TSR_PI / 2), light_on(-1, 1, 1)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsr_draw item = {facet((tsr_vec3){1, 1, 1}, true, false),
                               .transforms = &cases[i].transform};
        assert_near(channel_of(middle_pixel(item, NULL), 1), 255 * cases[i].light, 0.6);
    }
}

TEST(every_built_in_shader_multiplies_factor_texture_vertex_colour_and_light)
{
    const uint32_t factor = 0x80e0c0ff, texel = 0x40ff90a0, vertex = 0x20b0ff70;
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, &texel, 1, 1, 0), TSR_OK);
    for (uint32_t i = 0; i < 32; i++) {
        const bool textured = i & 1, colored = i & 2, faceted = i & 4, lit = i / 8 == 0;
        tsr_mesh *mesh = facet((tsr_vec3){0, -1, 0}, true, false);
        tsr_material *material = paint(factor, TSR_ALPHA_OPAQUE);
        const uint32_t colors[] = {vertex, vertex, vertex};
        mesh->colors.data = colored ? colors : NULL;
        mesh->normals.faceted = mesh->colors.faceted = faceted;
        material->texture = textured ? &texture : NULL;

        /* There are three ways to have no light. */
        material->unlit = i / 8 == 1;
        mesh->normals.data = i / 8 == 2 ? NULL : mesh->normals.data;
        const uint32_t color = middle_pixel((tsr_draw){mesh, .material = material},
                                            i / 8 == 3 ? tsr_shading_unlit : tsr_shading_lit);
        for (uint32_t c = 0; c < 3; c++)
            assert_near(channel_of(color, c),
                        channel_of(factor, c) * (textured ? channel_of(texel, c) / 255 : 1) *
                            (colored ? channel_of(vertex, c) / 255 : 1) *
                            (lit ? light_on(0, -1, 0) : 1),
                        1);
        assert_int_equal(color >> 24, 0xff);
    }
}

TEST(masked_fragments_below_the_cutoff_leave_no_colour_or_depth)
{
    tsr_mesh *mesh = rectangle(0, 0, 32, 32, 0.25f);
    mesh->colors.data = (const uint32_t[]){0x00ff0000, 0x00ff0000, RED, RED};
    tsr_material *material = paint(WHITE, TSR_ALPHA_MASK);
    material->mask_cutoff = &(float){0.75f};
    const tsr_draw draws[] = {{mesh, .material = material},
                              painted(rectangle(0, 0, 32, 32, 0.5f), GREEN)};
    picture p = draw_figures(32, draws, 2);
    assert_rectangle(&p, (tsr_rect){24, 0, 8, 32}, RED, GREEN);
    assert_true(depth_at(&p, 23, 0) == 0.5f && depth_at(&p, 24, 0) == 0.25f);

    mesh->colors.data = NULL;
    material->base_color = &(tsr_color){1, 1, 1, 0.75f}; /* Not below it. */
    p = draw_figures(32, draws, 2);
    assert_int_equal(count_color(&p, WHITE), 32 * 32);
}

TEST(a_faceted_mesh_looks_as_it_would_without_the_promise_from_either_side)
{
    const uint32_t texel = 0xffff90a0, graded[] = {RED, GREEN, 0xff4080c0};
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, &texel, 1, 1, 0), TSR_OK);
    for (uint32_t i = 0; i < 8; i++) {
        tsr_mesh *mesh = facet((tsr_vec3){1, -2, 5}, i & 1, i & 2);
        tsr_material *material = paint(0x66e0c0ff, TSR_ALPHA_MASK);
        material->mask_cutoff = &material->base_color->a; /* Met exactly. */
        material->double_sided = true;
        material->texture = i & 4 ? &texture : NULL;
        mesh->colors.data = i & 4 ? NULL : graded;
        material->alpha_mode = i & 4 ? TSR_ALPHA_MASK : TSR_ALPHA_OPAQUE;

        const tsr_draw item = {mesh, .material = material};
        const tsr_shader *general = tsr_shading_lit(material, mesh);
        const uint32_t expected = middle_pixel(item, tsr_shading_lit);
        mesh->normals.faceted = true;
        assert_ptr_not_equal(tsr_shading_lit(material, mesh), general);
        const uint32_t color = middle_pixel(item, tsr_shading_lit);
        assert_int_not_equal(color & 0xffffff, 0);
        for (uint32_t c = 0; c < 3; c++)
            assert_near(channel_of(color, c), channel_of(expected, c), 1);
    }
}

TEST(packing_finds_out_which_attributes_are_faceted)
{
    tsr_mesh *mesh = rectangle(0, 0, 32, 32, 0.25f);
    const tsr_vec3 level[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
                   bent[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, -1}};
    const uint32_t even[] = {RED, RED, RED, RED}, graded[] = {RED, RED, RED, GREEN};
    for (uint32_t i = 0; i < 4; i++) {
        mesh->normals.data = i & 1 ? level : bent;
        mesh->colors.data = i & 2 ? even : graded;
        tsr_mesh packed;
        const size_t size = tsr_mesh_pack_size(mesh);
        assert_int_equal(tsr_mesh_pack(&packed, allocate(size), size, mesh), TSR_OK);
        assert_int_equal(packed.normals.faceted, i & 1);
        assert_int_equal(packed.colors.faceted, i >> 1);
    }
}

TEST(with_four_samples_colour_is_taken_at_the_centre_and_depth_at_each_sample)
{
    tsr_mesh *ramp = rectangle(0, 0, 4, 4, 0.5f);
    ramp->colors.data = (const uint32_t[]){BLACK, BLACK, 0xff0000f0, 0xff0000f0};
    const tsr_draw draws[] = {
        painted(ramp, WHITE),
        /* In front for x < 1.25, which holds one sample of the second column. */
        painted(triangle((tsr_vec3){0, -99, 0.375f}, (tsr_vec3){0, 99, 0.375f},
                         (tsr_vec3){5, 0, 0.875f}),
                0xff800000),
    };
    tsr_pass pass = pixel_pass(4, 4, draws, 2);
    pass.samples = 4;
    const picture p = draw_every_way(4, 4, pass);
    assert_int_equal(color_at(&p, 0, 2), 0xff800000);
    assert_int_equal(color_at(&p, 1, 2), 0xff200044); /* 3/4 of 90, rounded. */
    assert_int_equal(color_at(&p, 2, 2), 0xff000096);
    assert_near(depth_at(&p, 1, 2), 0.375 + 0.1 * 1.125, 1e-6);
}

TEST(a_shader_sees_its_pixel_instance_and_facing_and_may_mask)
{
    const tsr_mat4 transforms[] = {tsr_mat4_identity(), tsr_mat4_translation((tsr_vec3){0, 70, 0})};
    tsr_material material = {
        .shader = &position_shader, .alpha_mode = TSR_ALPHA_MASK, .double_sided = true};
    tsr_draw item = {rectangle(0, 0, 128, 70, 0.5f), &material, transforms,
                     .instances = &(uint32_t){2}};
    picture p = draw_figures(128, &item, 1);
    for (uint32_t y = 0; y < 128; y++) {
        for (uint32_t x = 0; x < 128; x++)
            assert_int_equal(color_at(&p, x, y),
                             BLACK | (x % 2 ? 0 : x << 16 | y << 8 | (y >= 70)));
    }

    material.alpha_mode = TSR_ALPHA_BLEND;
    item.mesh = rectangle(128, 0, 0, 70, 0.5f);
    p = draw_figures(128, &item, 1);
    assert_int_equal(color_at(&p, 100, 20), 0xff320a00);
}

TEST(moved_vertices_are_culled_only_by_the_bounds_that_the_caller_gives)
{
    /* Just above the view, until the wave brings part of it down. */
    const uint32_t texel = WHITE;
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, &texel, 1, 1, 0), TSR_OK);
    const tsr_material material = {
        .shader = &wave_shader, .texture = &texture, .double_sided = true};
    tsr_draw item = {packed(rectangle(-0.6f, 1.1f, -0.4f, 2, 0)), .material = &material};
    const tsr_pass pass = {.view_projection = tsr_mat4_identity(), .draws = &item, .draw_count = 1};
    const picture unculled = draw_every_way(64, 64, pass);
    assert_true(count_color(&unculled, 0) < 64 * 64);

    item.moved_bounds = &(tsr_bounds){{-0.6f, 1.1f - WAVE_HEIGHT, 0}, {-0.4f, 2 + WAVE_HEIGHT, 0}};
    picture p = draw_every_way(64, 64, pass);
    assert_same_picture(&p, &unculled);

    item.moved_bounds = &item.mesh->bounds;
    p = draw_every_way(64, 64, pass);
    assert_int_equal(count_color(&p, 0), 64 * 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(varyings_their_slopes_and_depth_are_perspective_correct),
        GFX_TEST(lighting_follows_the_formula_and_a_back_face_reverses_its_normal),
        GFX_TEST(normals_are_normalised_in_each_pixel),
        GFX_TEST(normals_follow_stretched_turned_and_mirrored_instances),
        GFX_TEST(every_built_in_shader_multiplies_factor_texture_vertex_colour_and_light),
        GFX_TEST(masked_fragments_below_the_cutoff_leave_no_colour_or_depth),
        GFX_TEST(a_faceted_mesh_looks_as_it_would_without_the_promise_from_either_side),
        GFX_TEST(packing_finds_out_which_attributes_are_faceted),
        GFX_TEST(with_four_samples_colour_is_taken_at_the_centre_and_depth_at_each_sample),
        GFX_TEST(a_shader_sees_its_pixel_instance_and_facing_and_may_mask),
        GFX_TEST(moved_vertices_are_culled_only_by_the_bounds_that_the_caller_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
