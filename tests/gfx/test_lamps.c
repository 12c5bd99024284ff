/* Lamps, fog and the sky. */
#include "figures.h"

#define WIDTH 200
#define HEIGHT 136

static tsr_draw ground(uint32_t color)
{
    static const tsr_vec3 up[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    tsr_mesh *mesh =
        triangle((tsr_vec3){-900, 0, 300}, (tsr_vec3){900, 0, 300}, (tsr_vec3){0, 0, -900});
    mesh->normals.data = up;
    tsr_material *material = paint(color, TSR_ALPHA_OPAQUE);
    material->unlit = false;
    return (tsr_draw){mesh, .material = material};
}

static tsr_pass view(const tsr_lighting *lighting, tsr_vec3 target, const tsr_draw *draws,
                     uint32_t count)
{
    const tsr_mat4 lens = tsr_mat4_perspective(1.2f, (float)WIDTH / HEIGHT, 0.1f, 2000);
    const tsr_mat4 camera = tsr_mat4_look_at(lighting->eye, target, (tsr_vec3){0, 1, 0});
    return (tsr_pass){
        .color = {.width = WIDTH, .height = HEIGHT},
        .view_projection = tsr_mat4_multiply(lens, camera),
        .draws = draws,
        .draw_count = count,
        .shading = tsr_shading_lit_shadowed,
        .uniforms = lighting,
    };
}

static tsr_lamp_bins *binned(const tsr_pass *pass, const tsr_lamp *lamps, uint32_t count)
{
    tsr_lamp_bins *bins = ALLOCATE(tsr_lamp_bins, 1);
    const size_t size = tsr_lamp_bins_size(pass, count);
    assert_int_equal(tsr_bin_lamps(bins, allocate(size), size - 1, pass, lamps, count),
                     TSR_ERROR_MEMORY_TOO_SMALL);
    assert_int_equal(tsr_bin_lamps(bins, allocate(size), size, pass, lamps, count), TSR_OK);
    return bins;
}

/* Where a pixel's ray meets the ground. */
static tsr_vec3 ground_at(const tsr_pass *pass, uint32_t x, uint32_t y)
{
    const tsr_ray ray = tsr_pixel_ray(pass, (float)x + 0.5f, (float)y + 0.5f);
    return tsr_vec3_add(ray.origin, tsr_vec3_scale(ray.direction, -ray.origin.y / ray.direction.y));
}

TEST(a_spot_adds_its_formula_to_the_lit_colour)
{
    const tsr_lamp lamp = {{1, 2, 0}, 5, {2, 0, 0}, {-0.6f, -0.8f, 0}, 0.3f, 0.7f, false};
    const tsr_draw draw = ground(0xff404040);
    tsr_lighting lighting = {.eye = {0, 5, 2}};
    const tsr_pass pass = view(&lighting, (tsr_vec3){0}, &draw, 1);
    lighting.lamps = binned(&pass, &lamp, 1);
    const picture p = draw_every_way(WIDTH, HEIGHT, pass);

    double brightest = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const tsr_vec3 away = tsr_vec3_sub(ground_at(&pass, i % WIDTH, i / WIDTH), lamp.position);
        const double distance = tsr_vec3_length(away);
        const double cosine = tsr_vec3_dot(away, lamp.direction) / distance;
        const double cone = CLAMP((cosine - cos(0.7)) / (cos(0.3) - cos(0.7)), 0, 1);
        const double fade = MAX(1 - distance * distance / 25, 0) * cone;
        const double added = 0x40 * 2 * fade * fade * 2 / distance;
        assert_near(channel_of(p.colors[i], 2) - channel_of(p.colors[i], 1), added, 1.5);
        brightest = MAX(brightest, added);
    }
    assert_true(brightest > 50);
}

TEST(bins_leave_out_most_lamps_and_change_no_pixel)
{
    enum {
        COUNT = 150
    };
    tsr_lamp lamps[COUNT];
    const tsr_draw draw = ground(0xff808080);
    seed_random(4);
    for (int trial = 0; trial < 4; trial++) {
        for (int i = 0; i < COUNT; i++) {
            lamps[i] = (tsr_lamp){random_vec3(14), random_between(1, 4), .light = {0.5f, 0.3f, 1}};
            lamps[i].position.y = random_between(0, 2);
        }
        tsr_lighting lighting = tsr_daylight((tsr_vec3){random_between(-3, 3), 2, 4});
        tsr_pass pass = view(&lighting, (tsr_vec3){0}, &draw, 1);
        pass.shading = trial % 2 ? tsr_shading_pbr : tsr_shading_lit_shadowed;
        pass.viewport_rect = trial < 2 ? NULL : NEW(tsr_rect, 30, -20, 150, 140);
        const picture dark = draw_every_way(WIDTH, HEIGHT, pass);
        tsr_lamp_bins *bins = binned(&pass, lamps, COUNT);
        lighting.lamps = bins;
        const picture few = draw_every_way(WIDTH, HEIGHT, pass);
        assert_memory_not_equal(few.colors, dark.colors, sizeof(uint32_t) * WIDTH * HEIGHT);

        const uint32_t tiles = bins->columns * bins->rows;
        uint32_t *every = ALLOCATE(uint32_t, tiles * bins->words), entries = 0;
        for (uint32_t i = 0; i < tiles * bins->words; i++) {
            entries += __builtin_popcount(bins->masks[i]);
            every[i] = i % bins->words == COUNT / 32 ? (1U << COUNT % 32) - 1 : UINT32_MAX;
        }
        assert_true(entries < tiles * COUNT / 4);
        bins->masks = every;
        const picture all = draw_every_way(WIDTH, HEIGHT, pass);
        assert_same_picture(&few, &all);
    }
}

TEST(fog_grows_evenly_between_its_distances)
{
    const tsr_draw draw = ground(0xff800000);
    for (int pbr = 0; pbr < 2; pbr++) {
        tsr_lighting lighting = tsr_daylight((tsr_vec3){0, 3, 3});
        tsr_pass pass = view(&lighting, (tsr_vec3){0}, &draw, 1);
        pass.shading = pbr ? tsr_shading_pbr : tsr_shading_lit_shadowed;
        const picture clear = draw_every_way(WIDTH, HEIGHT, pass);
        lighting.fog = &(tsr_fog){{0, 0, 1}, 4, 9};
        const picture p = draw_every_way(WIDTH, HEIGHT, pass);
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const tsr_vec3 away =
                tsr_vec3_sub(ground_at(&pass, i % WIDTH, i / WIDTH), lighting.eye);
            const double share = CLAMP((tsr_vec3_length(away) - 4) / 5, 0, 1);
            const double own = channel_of(clear.colors[i], 0);
            assert_near(channel_of(p.colors[i], 0), own + (255 - own) * share, 1.5);
        }
    }
}

TEST(the_sky_is_behind_everything_and_goes_by_direction_alone)
{
    tsr_lighting lighting = {.eye = {0, 1, 0},
                             .sun = {0, 0, -1},
                             .sunlight = {1, 0, 0},
                             .zenith = {0, 0, 0.5f},
                             .ground = {0, 0.5f, 0},
                             .exposure = 1};
    const tsr_draw draws[] = {tsr_sky_draw(), ground(WHITE), tsr_sky_draw()};
    const picture alone =
        draw_every_way(WIDTH, HEIGHT, view(&lighting, (tsr_vec3){0, 1, -1}, draws, 1));
    assert_true(channel_of(color_at(&alone, 0, 0), 0) > 100);
    assert_true(channel_of(color_at(&alone, 0, HEIGHT - 1), 1) > 100);
    assert_true(channel_of(color_at(&alone, WIDTH / 2, HEIGHT / 2), 2) > 240);

    for (int first = 0; first < 2; first++) {
        const tsr_pass pass = view(&lighting, (tsr_vec3){0, 1, -1}, draws + first, 2);
        const picture p = draw_every_way(WIDTH, HEIGHT, pass);
        assert_memory_equal(p.colors, alone.colors, sizeof(uint32_t) * WIDTH * HEIGHT / 2);
        assert_int_equal(color_at(&p, 0, HEIGHT / 2 + 1), color_at(&p, 0, HEIGHT - 1));
    }

    lighting.eye = (tsr_vec3){5000, 700, -3000};
    const picture far =
        draw_every_way(WIDTH, HEIGHT, view(&lighting, (tsr_vec3){5000, 700, -3001}, draws, 1));
    assert_memory_equal(far.colors, alone.colors, sizeof(uint32_t) * WIDTH * HEIGHT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_spot_adds_its_formula_to_the_lit_colour),
        GFX_TEST(bins_leave_out_most_lamps_and_change_no_pixel),
        GFX_TEST(fog_grows_evenly_between_its_distances),
        GFX_TEST(the_sky_is_behind_everything_and_goes_by_direction_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
