/* pbr and shadows against glTF's formulas and plain geometry, worked out in doubles. */
#include "figures.h"

#define SIZE 64

/* A square round the Z axis at height `z`, facing +Z, with u along +X and v along -Y. */
static tsr_mesh *square(float half, float z)
{
    static const tsr_vec3 normals[4] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    tsr_mesh *mesh = rectangle(-half, half, half, -half, z);
    mesh->normals.data = normals;
    return mesh;
}

static tsr_pass seen_from_above(const tsr_draw *draws, uint32_t count, const tsr_lighting *lighting)
{
    return (tsr_pass){
        .view_projection = tsr_mat4_orthographic(-1, 1, -1, 1, -2, 2),
        .draws = draws,
        .draw_count = count,
        .shading = tsr_shading_pbr,
        .uniforms = lighting,
    };
}

static tsr_lighting sun_alone(tsr_vec3 toward, float strength)
{
    return (tsr_lighting){.eye = {0, 0, 1e5f},
                          .sun = tsr_vec3_normalize(toward),
                          .sunlight = {strength, strength, strength},
                          .exposure = 1};
}

static uint32_t shade(tsr_material material, tsr_lighting lighting)
{
    const tsr_draw one = {square(1, 0), .material = &material};
    const picture p = draw_every_way(8, 8, seen_from_above(&one, 1, &lighting));
    return color_at(&p, 4, 4);
}

static tsr_texture *one_texel(uint32_t color)
{
    tsr_texture *texture = ALLOCATE(tsr_texture, 1);
    uint32_t *texel = ALLOCATE(uint32_t, 1);
    *texel = color;
    assert_int_equal(tsr_texture_view(texture, texel, 1, 1, 1), TSR_OK);
    return texture;
}

static double decoded(double c)
{
    return c < 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

static double encoded(double c)
{
    return 255 * (c < 0.0031308 ? c * 12.92 : 1.055 * pow(c, 1 / 2.4) - 0.055);
}

/* glTF's BRDF x pi x N.L, for a surface that faces the eye and a sun `angle` away from both. */
static double reflected(double base, double metallic, double roughness, double angle)
{
    double a2 = pow(roughness, 4), n_dot_l = cos(angle), n_dot_h = cos(angle / 2);
    double distribution = a2 / pow(n_dot_h * n_dot_h * (a2 - 1) + 1, 2);
    double visibility = 0.5 / (n_dot_l + sqrt(a2 + (1 - a2) * n_dot_l * n_dot_l));
    double specular = distribution * visibility, grazing = pow(1 - n_dot_h, 5);
    double fresnel = 0.04 + 0.96 * grazing;
    double non_metal = (1 - fresnel) * base + fresnel * specular;
    double metal = (base + (1 - base) * grazing) * specular;
    return (non_metal + (metal - non_metal) * metallic) * n_dot_l;
}

TEST(sunlight_follows_the_brdf_of_gltf_in_linear_light)
{
    seed_random(1);
    for (uint32_t i = 0; i < repeats(60); i++) {
        const tsr_pbr pbr = {.metallic = (float)(i % 2), .roughness = random_between(0.3f, 1)};
        const float grey = random_between(0.1f, 1), angle = random_between(0, 1.4f);
        const double share = reflected(decoded(grey), pbr.metallic, pbr.roughness, angle);
        const float strength = (float)fmin(1, 0.5 / share); /* Tone mapping leaves this alone. */
        const uint32_t color = shade((tsr_material){&(tsr_color){grey, grey, grey, 1}, .pbr = &pbr},
                                     sun_alone((tsr_vec3){sinf(angle), 0, cosf(angle)}, strength));
        assert_near(channel_of(color, 1), encoded(share * strength), 1);
    }
}

TEST(maps_use_the_channels_that_gltf_gives_them)
{
    const tsr_lighting day = tsr_daylight((tsr_vec3){0, 1, 5});
    const tsr_color grey = {0.6f, 0.6f, 0.6f, 1};
    const tsr_pbr factors = {.metallic = 0.8f, .roughness = 0.4f};
    const tsr_pbr mapped = {1, 1, .metallic_roughness_map.texture = one_texel(0xff1166cc)};
    assert_int_equal(shade((tsr_material){&grey, .pbr = &mapped}, day),
                     shade((tsr_material){&grey, .pbr = &factors}, day));

    const tsr_pbr glowing = {.emissive = {0.5f, 0.5f, 0},
                             .emissive_map.texture = one_texel(0xff80ffff)};
    const uint32_t glow = shade((tsr_material){.pbr = &glowing}, sun_alone(day.sun, 0));
    assert_near(channel_of(glow, 2), encoded(0.5 * decoded(128 / 255.0)), 1);
    assert_near(channel_of(glow, 1), encoded(0.5), 1);
    assert_near(channel_of(glow, 0), 0, 0);
}

TEST(occlusion_dims_the_sky_and_not_the_sun)
{
    const tsr_pbr open = {.roughness = 1};
    const tsr_pbr shut = {.roughness = 1, .occlusion_map.texture = one_texel(0xff00ffff)};
    const tsr_lighting sun = sun_alone((tsr_vec3){0, 1, 1}, 0.5f);
    tsr_lighting both = sun;
    both.zenith = both.horizon = both.ground = (tsr_vec3){0.2f, 0.2f, 0.2f};

    const uint32_t sunlit = shade((tsr_material){.pbr = &open}, sun);
    assert_int_equal(shade((tsr_material){.pbr = &shut}, both), sunlit);
    assert_true(channel_of(shade((tsr_material){.pbr = &open}, both), 0) >
                channel_of(sunlit, 0) + 20);
}

TEST(a_normal_map_leans_right_with_red_and_up_with_green)
{
    const struct {
        uint32_t texel;
        tsr_vec3 toward, away;
    } cases[] = {{0xffda80da, {1, 0, 1}, {-1, 0, 1}}, {0xff80dada, {0, 1, 1}, {0, -1, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsr_pbr bumpy = {.roughness = 1, .normal_map.texture = one_texel(cases[i].texel)};
        const tsr_material material = {.pbr = &bumpy};
        assert_near(channel_of(shade(material, sun_alone(cases[i].toward, 0.5f)), 0),
                    encoded(0.5 * 0.97), 2);
        assert_near(channel_of(shade(material, sun_alone(cases[i].away, 0.5f)), 0), 0, 12);
    }
}

TEST(tone_mapping_keeps_bright_light_in_order)
{
    double last = 0;
    for (int stop = 0; stop < 4; stop++) {
        const tsr_lighting sun = sun_alone((tsr_vec3){0, 0, 1}, 0.5f * (float)(1 << stop));
        const double level = channel_of(shade((tsr_material){0}, sun), 0);
        assert_true(level > last && level < 255);
        last = level;
    }
}

/* A roof half a unit wide, half a unit above the ground, which alone is in the picture. */
static picture shadowed_ground(tsr_shading *shading, tsr_vec3 sun, const tsr_material *roof)
{
    const tsr_draw draws[] = {{.mesh = square(1, 0)}, {square(0.25f, 0.5f), .material = roof}};
    picture depths = make_picture(256, 256);
    tsr_shadow_map map = {.depth = {depths.depths, depths.width, depths.height}};
    tsr_lighting lighting = sun_alone(sun, 0.5f);
    tsr_shadow_fit(&map, lighting.sun, (tsr_bounds){{-1, -1, 0}, {1, 1, 0.5f}}, 0);
    const tsr_pass from_sun = tsr_shadow_pass(&map, draws, roof ? 2 : 1);
    assert_int_equal(
        tsr_render(shared_renderer(), &(tsr_frame){.passes = &from_sun, .pass_count = 1}, NULL),
        TSR_OK);

    lighting.shadows = &map;
    tsr_pass pass = seen_from_above(draws, 1, &lighting);
    pass.shading = shading;
    return draw_every_way(SIZE, SIZE, pass);
}

TEST(a_shadow_falls_where_the_sun_is_blocked_with_a_soft_edge)
{
    const tsr_vec3 sun = tsr_lit_sun();
    const picture p = shadowed_ground(tsr_shading_lit_shadowed, sun, &(tsr_material){0});
    const double lit = 255 * (0.65 + 0.35 * sun.z), dark = 255 * 0.65;
    uint32_t between = 0;
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        const uint32_t column = i % SIZE, row = i / SIZE;
        double x = (column + 0.5) * 2 / SIZE - 1 + 0.5 * sun.x / sun.z;
        double y = 1 - (row + 0.5) * 2 / SIZE + 0.5 * sun.y / sun.z;
        double outside = fmax(fabs(x), fabs(y)) - 0.25, level = channel_of(p.colors[i], 0);
        if (fabs(outside) > 0.05)
            assert_near(level, outside > 0 ? lit : dark, 1);
        between += level > dark + 5 && level < lit - 5;
    }
    assert_true(between > 10);
}

TEST(a_plane_never_shades_itself_however_low_the_sun)
{
    seed_random(2);
    for (uint32_t i = 0; i < repeats(12); i++) {
        const float turn = random_between(0, 7);
        const tsr_vec3 sun = {cosf(turn), sinf(turn), random_between(0.03f, 1) * (i % 2 ? 1 : 5)};
        const picture p = shadowed_ground(tsr_shading_pbr, sun, NULL);
        const double open = channel_of(shade((tsr_material){0}, sun_alone(sun, 0.5f)), 0);
        for (uint32_t pixel = 0; pixel < SIZE * SIZE; pixel++)
            assert_near(channel_of(p.colors[pixel], 0), open, 1);
    }
}

TEST(masked_out_and_blended_surfaces_cast_no_shadow)
{
    const tsr_material roofs[] = {
        {&(tsr_color){1, 1, 1, 0.6f}, .alpha_mode = TSR_ALPHA_MASK},
        {&(tsr_color){1, 1, 1, 0.4f}, .alpha_mode = TSR_ALPHA_MASK},
        {&(tsr_color){1, 1, 1, 0.9f}, .alpha_mode = TSR_ALPHA_BLEND},
    };
    for (size_t i = 0; i < COUNT_OF(roofs); i++) {
        const picture p = shadowed_ground(tsr_shading_pbr, (tsr_vec3){0, 0, 1}, &roofs[i]);
        assert_int_equal(color_at(&p, SIZE / 2, SIZE / 2) == BLACK, i == 0);
    }
}

TEST(a_shadow_map_moves_by_whole_texels)
{
    tsr_shadow_map first = {.depth = {NULL, 512, 256}}, moved = first;
    const tsr_vec3 sun = tsr_lit_sun(), point = {0.3f, 0.1f, -0.2f};
    tsr_shadow_fit(&first, sun, (tsr_bounds){{-1, -1, -1}, {1, 1, 1}}, 0);
    tsr_shadow_fit(&moved, sun, (tsr_bounds){{-0.875f, -0.75f, -1}, {1.125f, 1.25f, 1}}, 0);
    const tsr_vec3 shift = tsr_vec3_sub(tsr_mat4_point(moved.world_to_texels, point),
                                        tsr_mat4_point(first.world_to_texels, point));
    assert_true(fabsf(shift.x) > 2 && fabsf(shift.y) > 2);
    assert_near(shift.x, roundf(shift.x), 0.001);
    assert_near(shift.y, roundf(shift.y), 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(sunlight_follows_the_brdf_of_gltf_in_linear_light),
        GFX_TEST(maps_use_the_channels_that_gltf_gives_them),
        GFX_TEST(occlusion_dims_the_sky_and_not_the_sun),
        GFX_TEST(a_normal_map_leans_right_with_red_and_up_with_green),
        GFX_TEST(tone_mapping_keeps_bright_light_in_order),
        GFX_TEST(a_shadow_falls_where_the_sun_is_blocked_with_a_soft_edge),
        GFX_TEST(a_plane_never_shades_itself_however_low_the_sun),
        GFX_TEST(masked_out_and_blended_surfaces_cast_no_shadow),
        GFX_TEST(a_shadow_map_moves_by_whole_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
