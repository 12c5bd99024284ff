/* Draws of many small instances, which are culled by spheres and share their vectors. */
#include "figures.h"

#define SIZE 96

static tsr_mesh *shard(void)
{
    const tsr_vec3 a = {1, 1, 1}, b = {1, -1, -1}, c = {-1, 1, -1}, d = {-1, -1, 1};
    tsr_mesh *mesh = mesh_of((tsr_vec3[]){a, b, c, a, d, b, a, c, d, b, d, c}, 12);
    mesh->normals = mesh->positions;
    mesh->bounds = (tsr_bounds){{-1, -1, -1}, {1, 1, 1}};
    return mesh;
}

/* In view and out of it, and through the near plane. Some mirror, and some are not affine. */
static tsr_mat4 random_place(void)
{
    const float size = one_in(40) ? 1.5f : random_between(0.03f, 0.3f);
    const tsr_vec3 axis = random_vec3(1), scale = {one_in(4) ? -size : size, size, size};
    const tsr_mat4 turn = tsr_mat4_rotation(axis, random_between(0, 6));
    tsr_mat4 place = tsr_mat4_multiply(tsr_mat4_translation(random_vec3(4)),
                                       tsr_mat4_multiply(turn, tsr_mat4_scaling(scale)));
    place.m[15] = one_in(10) ? 3 : 1;
    place.m[3] = one_in(20) ? 0.5f : 0;
    return place;
}

TEST(a_crowd_looks_as_its_instances_do_in_a_draw_each)
{
    const uint32_t count = 200;
    seed_random(1);
    for (uint32_t round = 0; round < repeats(24); round++) {
        tsr_material *material = paint(0xc0ffffff, round % 3);
        material->double_sided = one_in(2);
        tsr_mat4 *places = ALLOCATE(tsr_mat4, count);
        uint32_t *colors = ALLOCATE(uint32_t, count);
        tsr_draw crowd = {round / 3 % 2 ? shard() : packed(shard()), material, places, &count,
                          .instance_colors = colors};
        crowd.billboard = one_in(3);
        crowd.depth_bias = one_in(3) ? 0.2f : 0;
        crowd.primitive = one_in(6) ? TSR_PRIMITIVE_WIREFRAME : TSR_PRIMITIVE_TRIANGLES;
        tsr_draw *apart = ALLOCATE(tsr_draw, count);
        for (uint32_t i = 0; i < count; i++) {
            places[i] = random_place();
            colors[i] = BLACK | random_bits();
            apart[i] = crowd;
            apart[i].transforms = &places[i];
            apart[i].instance_colors = &colors[i];
            apart[i].instances = NULL;
        }

        tsr_pass pass = {
            .view_projection = tsr_mat4_multiply(
                tsr_mat4_perspective(1, 1, 0.5f, 6),
                tsr_mat4_look_at((tsr_vec3){1, 1, 3}, (tsr_vec3){0}, (tsr_vec3){0, 1, 0})),
            .clear_color = BLACK,
            .samples = one_in(4) ? 4 : 1,
            .draws = &crowd,
            .draw_count = 1,
        };
        const picture together = draw_every_way(SIZE, SIZE, pass);
        pass.draws = apart;
        pass.draw_count = count;
        picture expected = make_picture(SIZE, SIZE);
        draw(&expected, pass, (tsr_settings){.strategy = TSR_STRATEGY_REFERENCE});
        assert_same_picture(&together, &expected);
        assert_true(count_color(&expected, BLACK) < SIZE * SIZE - 200);
    }
}

enum {
    SPECKS = 128 * 64,
    TILES = SPECKS / (16 * 16),
    SMALL_POOL = 80 << 10,
};

/* Draws a speck in each pixel that `is_shown` names, and has the rest out of view. */
static tsr_stats draw_specks(bool (*is_shown)(uint32_t), uint32_t tasks)
{
    tsr_mat4 *places = ALLOCATE(tsr_mat4, SPECKS);
    uint32_t shown = 0;
    for (uint32_t i = 0; i < SPECKS; i++) {
        const uint32_t row = i / 128;
        places[i] = tsr_mat4_translation((tsr_vec3){i % 128, is_shown(i) ? row : 500, 0.5f});
        shown += is_shown(i);
    }
    tsr_mesh *speck = triangle((tsr_vec3){0}, (tsr_vec3){1.25f, 0, 0}, (tsr_vec3){0, 1.25f, 0});
    speck->bounds = (tsr_bounds){{0, 0, 0}, {1.25f, 1.25f, 0}};
    tsr_draw item = painted(speck, WHITE);
    item.transforms = places;
    item.instances = NEW(uint32_t, SPECKS);

    picture p = make_picture(128, 64);
    draw(&p, pixel_pass(128, 64, &item, 1),
         (tsr_settings){.tile_size = 16, .tasks = tasks, .bin_bytes = (size_t)tasks * SMALL_POOL});
    for (uint32_t i = 0; i < SPECKS; i++)
        assert_int_equal(p.colors[i], is_shown(i) ? WHITE : BLACK);
    assert_int_equal(p.stats.triangles_culled, SPECKS - shown);
    assert_int_equal(p.stats.bin_entries, shown);
    return p.stats;
}

static bool all(uint32_t speck)
{
    return speck < SPECKS;
}

/* The renderer foresees a full pool from every 37th cluster. */
static bool the_sampled(uint32_t speck)
{
    return speck % 37 == 0;
}

static bool the_others(uint32_t speck)
{
    return !the_sampled(speck);
}

static bool half_of_the_sampled_and_the_others(uint32_t speck)
{
    return speck % 74 != 0;
}

static bool a_tenth(uint32_t speck)
{
    return speck % 10 == 0;
}

TEST(more_instances_than_the_pool_holds_are_drawn_once_however_a_sample_misleads)
{
    for (uint32_t tasks = 1; tasks <= 2; tasks++) {
        assert_in_range(draw_specks(all, tasks).bin_overflows, 1, TILES);
        assert_in_range(draw_specks(the_others, tasks).bin_overflows, 1, TILES);
        assert_in_range(draw_specks(half_of_the_sampled_and_the_others, tasks).bin_overflows, 1,
                        TILES);
        assert_int_equal(draw_specks(a_tenth, tasks).bin_overflows, 0);
        assert_int_equal(draw_specks(the_sampled, tasks).bin_overflows, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_crowd_looks_as_its_instances_do_in_a_draw_each),
        GFX_TEST(more_instances_than_the_pool_holds_are_drawn_once_however_a_sample_misleads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
