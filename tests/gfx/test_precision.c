/* Very large triangles, against the exact picture of their plane. */
#include "figures.h"
#include "shaders.h"

#define SIDE 320 /* Pixels. That is several cells. */
#define NEAR 0.25

/* An eye one unit above the ground, with no far plane. It transforms the corners exactly. */
static tsr_pass ground_pass(const tsr_draw *item)
{
    tsr_pass pass = pixel_pass(1, 1, item, 1);
    pass.view_projection =
        (tsr_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -(float)NEAR, 0}};
    return pass;
}

static double distance_seen(double y)
{
    return 1 / (2 * y / SIDE - 1);
}

/* What the ground's corners carry: x + 3 z. */
static double value_seen(double x, double y)
{
    return (2 * x / SIDE - 1 - 3) * distance_seen(y);
}

/* Values and depths are right to a twentieth of a pixel, and slopes to a thousandth. */
static void check_ground(const tsr_vec3 corners[3], probe wanted, bool clipped)
{
    float values[3][4] = {{0}};
    for (int i = 0; i < 3; i++)
        values[i][0] = corners[i].x + 3 * corners[i].z;
    tsr_mesh *mesh = mesh_of(corners, 3);
    mesh->custom.data = values;
    const tsr_material material = {.shader = &probe_shader, .uniforms = &wanted};
    const tsr_draw item = {mesh, .material = &material};
    const picture p = draw_every_way(SIDE, SIDE, ground_pass(&item));
    assert_int_equal(p.stats.triangles_clipped, clipped);

    for (uint32_t row = SIDE * 9 / 16; row < SIDE; row++) {
        for (uint32_t column = SIDE * 7 / 16; column < SIDE * 9 / 16; column++) {
            const double x = column + 0.5, y = row + 0.5, h = 1e-4;
            const double dx = (value_seen(x + h, y) - value_seen(x - h, y)) / (2 * h),
                         dy = (value_seen(x, y + h) - value_seen(x, y - h)) / (2 * h);
            const uint32_t bits = color_at(&p, column, row) << 8;
            float value;
            memcpy(&value, &bits, sizeof value);
            if (wanted == PROBE_VALUE)
                assert_near(value, value_seen(x, y), fabs(dy) / 20);
            else
                assert_near(value, wanted == PROBE_DX ? dx : dy, fabs(dy) / 1000);
            assert_near(depth_at(&p, column, row), 1 - NEAR / 2 / distance_seen(y),
                        NEAR / SIDE / 20);
        }
    }
}

TEST(a_ground_that_reaches_far_behind_the_eye_keeps_its_values_slopes_and_depth)
{
    for (int bits = 8; bits <= 20; bits += 4) {
        const float far = (float)(1 << bits);
        for (probe wanted = PROBE_VALUE; wanted <= PROBE_DY; wanted++)
            check_ground((tsr_vec3[]){{-far, -1, far}, {far, -1, far / 2}, {3, -1, -far}}, wanted,
                         true);
    }
}

TEST(a_road_to_the_horizon_that_needs_no_clipping_keeps_them_too)
{
    for (int bits = 8; bits <= 20; bits += 4) {
        const tsr_vec3 end = {0, -1, -(float)(1 << bits)}, left = {-2, -1, -1}, right = {2, -1, -1};
        for (probe wanted = PROBE_VALUE; wanted <= PROBE_DY; wanted++) {
            check_ground((tsr_vec3[]){end, left, right}, wanted, false);
            check_ground((tsr_vec3[]){left, right, end}, wanted, false);
        }
    }
}

static picture draw_paving(float reach, const tsr_texture *texture)
{
    const tsr_vec3 corners[] = {{-reach, -1, reach}, {reach, -1, reach},  {reach, -1, -reach},
                                {-reach, -1, reach}, {reach, -1, -reach}, {-reach, -1, -reach}};
    float uvs[6][2];
    for (int i = 0; i < 6; i++) {
        uvs[i][0] = corners[i].x;
        uvs[i][1] = corners[i].z;
    }
    tsr_mesh *mesh = mesh_of(corners, 6);
    mesh->uvs.data = uvs;
    const tsr_draw item = {mesh, .material = &(tsr_material){.texture = texture}};
    return draw_every_way(SIDE, SIDE, ground_pass(&item));
}

TEST(a_vast_floor_has_the_paving_of_a_small_one)
{
    seed_random(13);
    uint32_t *texels = ALLOCATE(uint32_t, 64 * 64);
    for (uint32_t i = 0; i < 64 * 64; i++)
        texels[i] = random_bits() | 0xff000000;
    tsr_texture texture;
    assert_int_equal(tsr_texture_view(&texture, texels, 64, 64, 1), TSR_OK);

    const picture small = draw_paving(16, &texture), vast = draw_paving(65536, &texture);
    for (uint32_t i = SIDE * SIDE * 5 / 8; i < SIDE * SIDE; i++) {
        for (int shift = 0; shift < 24; shift += 8)
            assert_near(vast.colors[i] >> shift & 0xff, small.colors[i] >> shift & 0xff, 8);
    }
}

TEST(a_rigid_shader_keeps_its_own_depth_where_it_is_clipped)
{
    const tsr_draw item = {triangle((tsr_vec3){-1e5f, -8, 0.5f}, (tsr_vec3){0, 1e5f, 0.5f},
                                    (tsr_vec3){1e5f, -8, 0.5f}),
                           .material =
                               &(tsr_material){.shader = &biased_shader, .double_sided = true}};
    const picture p = draw_figures(16, &item, 1);
    assert_int_equal(p.stats.triangles_clipped, 1);
    assert_near(depth_at(&p, 8, 8), 0.25, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_ground_that_reaches_far_behind_the_eye_keeps_its_values_slopes_and_depth),
        GFX_TEST(a_road_to_the_horizon_that_needs_no_clipping_keeps_them_too),
        GFX_TEST(a_vast_floor_has_the_paving_of_a_small_one),
        GFX_TEST(a_rigid_shader_keeps_its_own_depth_where_it_is_clipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
