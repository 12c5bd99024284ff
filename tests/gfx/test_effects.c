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

/* Khronos PBR Neutral, for a grey below the knee. */
static double neutral(double grey)
{
    return grey < 0.08 ? 6.25 * grey * grey : grey - 0.04;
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
        const float strength = (float)fmin(1, 0.5 / share); /* Below the tone curve's knee. */
        const uint32_t color = shade((tsr_material){&(tsr_color){grey, grey, grey, 1}, .pbr = &pbr},
                                     sun_alone((tsr_vec3){sinf(angle), 0, cosf(angle)}, strength));
        assert_near(channel_of(color, 1), encoded(neutral(share * strength)), 1);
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
                    encoded(neutral(0.5 * 0.97)), 2);
        assert_near(channel_of(shade(material, sun_alone(cases[i].away, 0.5f)), 0), 0, 12);
    }
}

/* The mesh's axes are a quarter turn from those of its uvs. The last are mirrored too. */
TEST(a_normal_map_follows_the_tangents_of_a_mesh_that_has_them)
{
    const struct {
        uint32_t texel;
        float handedness;
        tsr_vec3 toward;
    } cases[] = {
        {0xffda80da, 1, {0, 1, 1}}, {0xff80dada, 1, {-1, 0, 1}}, {0xff80dada, -1, {1, 0, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float w = cases[i].handedness;
        const float tangents[] = {0, 1, 0, w, 0, 1, 0, w, 0, 1, 0, w, 0, 1, 0, w};
        const tsr_pbr bumpy = {.roughness = 1, .normal_map.texture = one_texel(cases[i].texel)};
        const tsr_lighting sun = sun_alone(cases[i].toward, 0.5f);
        tsr_mesh *mesh = square(1, 0);
        mesh->tangents.data = tangents;
        const tsr_draw one = {i ? packed(mesh) : mesh, .material = &(tsr_material){.pbr = &bumpy}};
        const picture p = draw_every_way(8, 8, seen_from_above(&one, 1, &sun));
        assert_near(channel_of(color_at(&p, 4, 4), 0), encoded(neutral(0.5 * 0.97)), 2);
    }
}

/* A dark scene, in which a material shows only what it emits. */
static picture in_the_dark(uint32_t size, const tsr_material *material, uint32_t background)
{
    const tsr_lighting dark = sun_alone((tsr_vec3){0, 0, 1}, 0);
    const tsr_draw one = {square(1, 0), .material = material};
    tsr_pass pass = seen_from_above(&one, 1, &dark);
    pass.clear_color = background;
    return draw_every_way(size, size, pass);
}

TEST(texels_are_filtered_as_light)
{
    static const uint32_t texels[] = {BLACK, 0xffc80000};
    tsr_texture ramp;
    assert_int_equal(tsr_texture_view(&ramp, texels, 2, 1, 1), TSR_OK);
    ramp.wrap_u = TSR_WRAP_CLAMP;
    const tsr_pbr pbr = {.emissive = {1, 1, 1}, .emissive_map.texture = &ramp};
    const picture p = in_the_dark(SIZE, &(tsr_material){.pbr = &pbr}, BLACK);
    for (uint32_t x = SIZE / 4; x < 3 * SIZE / 4; x++)
        assert_near(channel_of(color_at(&p, x, 0), 2),
                    encoded(decoded(200 / 255.0) * ((x + 0.5) * 2 / SIZE - 0.5)), 8);
}

TEST(layers_are_blended_as_light)
{
    const tsr_material layer = {&(tsr_color){1, 1, 1, 0.4f}, .alpha_mode = TSR_ALPHA_BLEND,
                                .pbr = &(tsr_pbr){.emissive = {0.7f, 0, 0}}};
    const picture p = in_the_dark(8, &layer, GREEN);
    assert_near(channel_of(p.colors[0], 2), encoded(0.4 * 0.7), 1);
    assert_near(channel_of(p.colors[0], 1), encoded(0.6), 1);
}

TEST(clear_glass_passes_all_that_it_does_not_reflect)
{
    const tsr_material glass = {&(tsr_color){1, 1, 1, 0.3f}, .alpha_mode = TSR_ALPHA_BLEND,
                                .pbr = &(tsr_pbr){.transmission = 1, .opacity = 1}};
    const picture p = in_the_dark(8, &glass, GREEN);
    assert_near(channel_of(p.colors[0], 1), encoded(0.96), 1);
    assert_near(channel_of(p.colors[0], 2), 0, 0);
}

static tsr_vec3 even_light(tsr_vec3 direction, const void *parameters)
{
    (void)direction;
    return *(const tsr_vec3 *)parameters;
}

/* Each channel is bright on one side of an axis. */
static tsr_vec3 three_lights(tsr_vec3 direction, const void *parameters)
{
    (void)parameters;
    return (tsr_vec3){direction.x > 0 ? 0.6f : 0, direction.y > 0 ? 0.6f : 0,
                      direction.z > 0 ? 0.6f : 0};
}

static tsr_lighting surrounded_by(tsr_radiance *radiance, const void *parameters)
{
    tsr_environment *environment = ALLOCATE(tsr_environment, 1);
    assert_int_equal(tsr_environment_init(environment, allocate(tsr_environment_size()),
                                          tsr_environment_size(), radiance, parameters),
                     TSR_OK);
    tsr_lighting lighting = sun_alone((tsr_vec3){0, 0, 1}, 0);
    lighting.environment = environment;
    return lighting;
}

TEST(under_even_white_light_a_material_keeps_its_base_colour)
{
    const tsr_lighting white = surrounded_by(even_light, &(tsr_vec3){1, 1, 1});
    seed_random(3);
    for (uint32_t i = 0; i < repeats(10); i++) {
        const tsr_pbr plastic = {.roughness = random_between(0, 1)};
        const tsr_vec3 rgb = tsr_vec3_add(random_vec3(0.3f), (tsr_vec3){0.55f, 0.55f, 0.55f});
        const tsr_color base = {rgb.x, rgb.y, rgb.z, 1};
        const uint32_t color = shade((tsr_material){&base, .pbr = &plastic}, white);
        assert_near(channel_of(color, 2), 255 * base.r, 5);
        assert_near(channel_of(color, 1), 255 * base.g, 5);
        assert_near(channel_of(color, 0), 255 * base.b, 5);
    }
}

TEST(a_mirror_shows_the_environment_and_a_matt_surface_its_mean)
{
    tsr_lighting lighting = surrounded_by(three_lights, NULL);
    lighting.eye = (tsr_vec3){-1e5f, 1e5f, 1e5f};
    const uint32_t mirrored = shade((tsr_material){.pbr = &(tsr_pbr){.metallic = 1}}, lighting);
    assert_near(channel_of(mirrored, 2), encoded(0.6), 2);
    assert_near(channel_of(mirrored, 1), 0, 2);
    assert_near(channel_of(mirrored, 0), encoded(0.6), 2);

    const uint32_t matt = shade((tsr_material){0}, lighting);
    assert_near(channel_of(matt, 2), encoded(neutral(0.3)), 3);
    assert_near(channel_of(matt, 1), encoded(neutral(0.3)), 3);
    assert_near(channel_of(matt, 0), encoded(neutral(0.6)), 3);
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

/* The near map holds the left half of the ground and is clear. The wider one is all shade. */
TEST(a_wider_map_serves_what_lies_outside_the_first)
{
    picture clear = make_picture(256, 256), shaded = make_picture(256, 256);
    for (size_t i = 0; i < (size_t)256 * 256; i++) {
        clear.depths[i] = 1;
        shaded.depths[i] = 0;
    }
    tsr_shadow_map wider = {.depth = {shaded.depths, 256, 256}};
    tsr_shadow_map near = {{clear.depths, 256, 256}, .wider = &wider};
    tsr_lighting lighting = sun_alone((tsr_vec3){0, 0, 1}, 0.5f);
    const uint32_t sunlit = shade((tsr_material){0}, lighting);
    tsr_shadow_fit(&near, lighting.sun, (tsr_bounds){{-2, -2, -1}, {0, 2, 1}}, 0);
    tsr_shadow_fit(&wider, lighting.sun, (tsr_bounds){{-2, -2, -1}, {2, 2, 1}}, 0);
    lighting.shadows = &near;
    const tsr_draw ground = {.mesh = square(1, 0)};
    const picture p = draw_every_way(8, 8, seen_from_above(&ground, 1, &lighting));
    assert_rectangle(&p, (tsr_rect){0, 0, 4, 8}, sunlit, BLACK);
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
        GFX_TEST(a_normal_map_follows_the_tangents_of_a_mesh_that_has_them),
        GFX_TEST(texels_are_filtered_as_light),
        GFX_TEST(layers_are_blended_as_light),
        GFX_TEST(clear_glass_passes_all_that_it_does_not_reflect),
        GFX_TEST(under_even_white_light_a_material_keeps_its_base_colour),
        GFX_TEST(a_mirror_shows_the_environment_and_a_matt_surface_its_mean),
        GFX_TEST(tone_mapping_keeps_bright_light_in_order),
        GFX_TEST(a_shadow_falls_where_the_sun_is_blocked_with_a_soft_edge),
        GFX_TEST(a_plane_never_shades_itself_however_low_the_sun),
        GFX_TEST(masked_out_and_blended_surfaces_cast_no_shadow),
        GFX_TEST(a_wider_map_serves_what_lies_outside_the_first),
        GFX_TEST(a_shadow_map_moves_by_whole_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
