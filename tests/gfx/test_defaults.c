/* A field that is left out gets its default, and a zero that a program computes means zero. */
#include "figures.h"
#include "shaders.h"

#define SIZE 16

static picture draw_one(tsr_draw item)
{
    return draw_figures(SIZE, &item, 1);
}

static tsr_draw filling(const tsr_material *material)
{
    return (tsr_draw){rectangle(0, 0, SIZE, SIZE, 0.5f), .material = material};
}

static void assert_filled(picture p, uint32_t color)
{
    assert_int_equal(count_color(&p, color), SIZE * SIZE);
}

TEST(a_scissor_or_viewport_that_has_shrunk_to_nothing_draws_nothing)
{
    const tsr_draw item = filling(NULL);
    const tsr_rect nothing = tsr_rect_intersect((tsr_rect){0, 0, 8, 8}, (tsr_rect){-9, -9, 9, 9});
    tsr_pass pass = pixel_pass(SIZE, SIZE, &item, 1);
    assert_filled(draw_every_way(SIZE, SIZE, pass), WHITE);
    pass.scissor_rect = &nothing;
    assert_filled(draw_every_way(SIZE, SIZE, pass), GARBAGE);
    pass.scissor_rect = NULL;
    pass.viewport_rect = &nothing;
    assert_filled(draw_every_way(SIZE, SIZE, pass), GARBAGE);
}

TEST(an_empty_list_of_transforms_draws_no_instance)
{
    const tsr_mat4 identity = tsr_mat4_identity();
    tsr_draw item = filling(NULL);
    item.transforms = &identity;
    assert_filled(draw_one(item), WHITE);
    item.instances = &(uint32_t){0};
    assert_filled(draw_one(item), BLACK);
    item.transforms = NULL;
    assert_filled(draw_one(item), BLACK);
    assert_int_equal(draw_one(item).stats.triangles, 0);
}

TEST(a_mesh_with_no_indices_left_draws_nothing)
{
    tsr_mesh *meshes[] = {rectangle(0, 0, SIZE, SIZE, 0.5f),
                          packed(rectangle(0, 0, SIZE, SIZE, 0.5f))};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        assert_filled(draw_one((tsr_draw){.mesh = meshes[i]}), WHITE);
        meshes[i]->index_count = 0;
        assert_filled(draw_one((tsr_draw){.mesh = meshes[i]}), BLACK);
    }
}

TEST(a_colour_faded_to_nothing_is_transparent_black)
{
    for (tsr_alpha_mode mode = TSR_ALPHA_OPAQUE; mode <= TSR_ALPHA_ADD; mode++) {
        tsr_material material = {.alpha_mode = mode};
        const tsr_draw item = filling(&material);
        tsr_pass pass = pixel_pass(SIZE, SIZE, &item, 1);
        pass.clear_color = GREEN;
        assert_filled(draw_every_way(SIZE, SIZE, pass), WHITE);
        material.base_color = &(tsr_color){0, 0, 0, 0};
        assert_filled(draw_every_way(SIZE, SIZE, pass), mode == TSR_ALPHA_OPAQUE ? BLACK : GREEN);
    }
}

TEST(a_mask_cuts_at_one_half_unless_told_otherwise)
{
    tsr_color color = {1, 1, 1, 0.49f};
    tsr_material material = {&color, .alpha_mode = TSR_ALPHA_MASK};
    assert_filled(draw_one(filling(&material)), BLACK);
    color.a = 0.5f;
    assert_filled(draw_one(filling(&material)), WHITE);
    color.a = 0;
    material.mask_cutoff = &(float){0};
    assert_filled(draw_one(filling(&material)), WHITE);
}

TEST(a_line_that_has_thinned_to_nothing_is_not_drawn)
{
    const tsr_vec3 ends[] = {{0, 4.5f, 0.5f}, {SIZE, 4.5f, 0.5f}};
    tsr_draw item = {mesh_of(ends, 2), .primitive = TSR_PRIMITIVE_LINES};
    const picture p = draw_one(item);
    assert_rectangle(&p, (tsr_rect){0, 4, SIZE, 1}, WHITE, BLACK);
    const float vanished[] = {0, -3, NAN};
    for (size_t i = 0; i < COUNT_OF(vanished); i++) {
        item.line_thickness = &vanished[i];
        assert_filled(draw_one(item), BLACK);
    }
}

static picture draw_lit(tsr_shading *shading, const tsr_pbr *pbr, const tsr_lighting *lighting,
                        tsr_mat4 camera)
{
    static const tsr_vec3 normals[4] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    tsr_mesh *mesh = rectangle(-9, 9, 9, -9, 0);
    mesh->normals.data = normals;
    const tsr_draw item = {mesh, .material = &(tsr_material){.pbr = pbr}};
    return draw_every_way(SIZE, SIZE,
                          (tsr_pass){.view_projection = camera,
                                     .draws = &item,
                                     .draw_count = 1,
                                     .shading = shading,
                                     .uniforms = lighting});
}

static uint32_t middle_color(tsr_pbr pbr)
{
    const tsr_lighting day = tsr_daylight((tsr_vec3){0, 0, 5});
    const picture p =
        draw_lit(tsr_shading_pbr, &pbr, &day, tsr_mat4_orthographic(0, 9, -9, 0, -1, 1));
    return color_at(&p, SIZE / 2, SIZE / 2);
}

TEST(a_map_has_its_full_strength_and_its_own_place_unless_told_otherwise)
{
    static const uint32_t texels[] = {0xff000000, 0xff000000, 0xff000000, 0xff20dada};
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, texels, 2, 2, 1), TSR_OK);
    texture.filter = TSR_FILTER_NEAREST;
    const tsr_map map = {.texture = &texture};
    const tsr_map full = {&texture, .strength = &(float){1}},
                  off = {&texture, .strength = &(float){0}};
    const tsr_map collapsed = {&texture, .uv_transform = (float[6]){0}};
    const uint32_t plain = middle_color((tsr_pbr){.roughness = 1});

    const uint32_t bumped = middle_color((tsr_pbr){0, 1, .normal_map = map});
    assert_int_not_equal(bumped, plain);
    assert_int_equal(middle_color((tsr_pbr){0, 1, .normal_map = full}), bumped);
    assert_int_equal(middle_color((tsr_pbr){0, 1, .normal_map = off}), plain);

    const uint32_t occluded = middle_color((tsr_pbr){0, 1, .occlusion_map = map});
    assert_int_not_equal(occluded, plain);
    assert_int_equal(middle_color((tsr_pbr){0, 1, .occlusion_map = full}), occluded);
    assert_int_equal(middle_color((tsr_pbr){0, 1, .occlusion_map = off}), plain);

    assert_int_not_equal(middle_color((tsr_pbr){0, 1, {1, 1, 1}, .emissive_map = map}), plain);
    assert_int_equal(middle_color((tsr_pbr){0, 1, {1, 1, 1}, .emissive_map = collapsed}), plain);
}

TEST(the_effects_have_daylight_from_the_camera_if_the_pass_has_no_uniforms)
{
    const tsr_vec3 eye = {1, -2, 3};
    const tsr_mat4 view = tsr_mat4_look_at(eye, (tsr_vec3){0}, (tsr_vec3){0, 1, 0});
    const struct {
        tsr_mat4 lens;
        tsr_vec3 eye;
    } cameras[] = {{tsr_mat4_perspective(1, 1, 0.1f, 50), eye},
                   {tsr_mat4_orthographic(-1, 1, -1, 1, 0, 9), tsr_vec3_scale(eye, 1e6f)}};
    tsr_shading *const shadings[] = {tsr_shading_pbr, tsr_shading_lit_shadowed};
    const tsr_pbr mirror = {.metallic = 1, .roughness = 0.3f};

    for (size_t i = 0; i < 4; i++) {
        const tsr_lighting day = tsr_daylight(cameras[i / 2].eye);
        const tsr_mat4 camera = tsr_mat4_multiply(cameras[i / 2].lens, view);
        const picture given = draw_lit(shadings[i % 2], &mirror, &day, camera);
        const picture left_out = draw_lit(shadings[i % 2], &mirror, NULL, camera);
        assert_int_equal(count_color(&given, 0), 0);
        for (uint32_t k = 0; k < 3 * SIZE * SIZE; k++)
            assert_near(channel_of(left_out.colors[k / 3], k % 3),
                        channel_of(given.colors[k / 3], k % 3), 1);
    }
}

TEST(a_shadow_pass_gives_a_vertex_shader_the_uniforms_of_the_picture)
{
    const tsr_draw item = {rectangle(0, 0, 4, SIZE, 0.5f),
                           .material = &(tsr_material){.shader = &sliding_shader}};
    const picture seen = make_picture(SIZE, SIZE), cast = make_picture(SIZE, SIZE);
    tsr_pass passes[2] = {[1] = aimed_at(&seen, pixel_pass(SIZE, SIZE, &item, 1))};
    passes[1].uniforms = &(float){8};
    const tsr_shadow_map map = {{cast.depths, SIZE, SIZE},
                                .view_projection = passes[1].view_projection};
    passes[0] = tsr_shadow_pass(&map, &item, 1);
    const tsr_frame frame = {passes, .pass_count = 2};

    assert_int_equal(tsr_render(shared_renderer(), &frame, NULL), TSR_OK);
    assert_rectangle(&seen, (tsr_rect){8, 0, 4, SIZE}, WHITE, BLACK);
    assert_memory_equal(cast.depths, seen.depths, sizeof(float) * SIZE * SIZE);

    passes[0].uniforms = &(float){0}; /* Its own come first. */
    assert_int_equal(tsr_render(shared_renderer(), &frame, NULL), TSR_OK);
    assert_true(depth_at(&cast, 1, 1) == 0.5f && depth_at(&cast, 9, 1) == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_scissor_or_viewport_that_has_shrunk_to_nothing_draws_nothing),
        GFX_TEST(an_empty_list_of_transforms_draws_no_instance),
        GFX_TEST(a_mesh_with_no_indices_left_draws_nothing),
        GFX_TEST(a_colour_faded_to_nothing_is_transparent_black),
        GFX_TEST(a_mask_cuts_at_one_half_unless_told_otherwise),
        GFX_TEST(a_line_that_has_thinned_to_nothing_is_not_drawn),
        GFX_TEST(a_map_has_its_full_strength_and_its_own_place_unless_told_otherwise),
        GFX_TEST(the_effects_have_daylight_from_the_camera_if_the_pass_has_no_uniforms),
        GFX_TEST(a_shadow_pass_gives_a_vertex_shader_the_uniforms_of_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
