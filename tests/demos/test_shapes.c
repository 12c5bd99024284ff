/* The procedural shapes face outwards, enclose what geometry says, and pack tightly. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "demos/common/random.h"
#include "demos/common/shapes.h"

/* Checks that each vertex normal is on the front of its triangles, and returns the volume. */
static float checked_volume(const shape_builder *builder)
{
    float volume = 0;
    for (uint32_t i = 0; i < builder->index_count; i += 3) {
        const uint32_t *corners = &builder->indices[i];
        tsr_vec3 a = builder->vertices[corners[0]].position;
        tsr_vec3 b = builder->vertices[corners[1]].position;
        tsr_vec3 c = builder->vertices[corners[2]].position;
        tsr_vec3 front = tsr_vec3_cross(tsr_vec3_sub(b, a), tsr_vec3_sub(c, a));
        volume += tsr_vec3_dot(a, front) / 6;
        if (tsr_vec3_length(front) < 1e-6f)
            continue;
        for (int k = 0; k < 3; k++) {
            tsr_vec3 normal = builder->vertices[corners[k]].normal;
            assert_true(tsr_vec3_dot(tsr_vec3_normalize(front), normal) > 0.95f);
        }
    }
    return volume;
}

static void expect_volume(shape_builder *builder, float expected)
{
    assert_float_equal(checked_volume(builder) / expected, 1, 0.02f);
    shape_pack(builder);
}

static void solids_enclose_their_volume(void **state)
{
    (void)state;
    shape_builder builder = {0};
    shape_box(&builder, (tsr_vec3){1, 2, 3});
    expect_volume(&builder, 6);
    shape_sphere(&builder, 2, 56, 28);
    expect_volume(&builder, 4 * TSR_PI * 8 / 3);
    shape_cylinder(&builder, 1, 1, 3, 56);
    expect_volume(&builder, 3 * TSR_PI);
    shape_cylinder(&builder, 1, 0, 3, 56);
    expect_volume(&builder, TSR_PI);
    shape_torus(&builder, 2, 0.5f, 56, 28);
    expect_volume(&builder, TSR_PI * TSR_PI);
    shape_knot(&builder, 2, 3, 1, 0.1f, 280, 28);
    expect_volume(&builder, 15.34f * TSR_PI * 0.01f); /* The curve's length x the tube's section. */
}

static void normals_survive_unequal_scaling(void **state)
{
    (void)state;
    tsr_mat4 place = shape_place((tsr_vec3){1, 2, 3}, (tsr_vec3){1, 1, 0}, 1, (tsr_vec3){1, 2, 3});
    shape_builder builder = {.transform = &place};
    shape_sphere(&builder, 1, 112, 56);
    expect_volume(&builder, 8 * TSR_PI);
}

static void ball_without_normals(shape_vertex *vertex, float u, float v, const void *parameters)
{
    (void)parameters;
    vertex->position = tsr_vec3_scale(shape_circle(u), tsr_sin(TSR_PI * v));
    vertex->position.y = tsr_cos(TSR_PI * v);
}

static void missing_normals_are_estimated_even_at_poles(void **state)
{
    (void)state;
    shape_builder builder = {0};
    shape_surface(&builder, ball_without_normals, NULL, 56, 28);
    expect_volume(&builder, 4 * TSR_PI / 3);
}

static void patches_fill_meshlets(void **state)
{
    (void)state;
    shape_builder builder = {0};
    shape_grid(&builder, 1, 1, 35, 21);
    const tsr_mesh *mesh = shape_pack(&builder);
    assert_null(mesh->colors.data);
    assert_int_equal(mesh->meshlet_count, 15);
    for (uint32_t i = 0; i < mesh->meshlet_count; i++)
        assert_int_equal(mesh->meshlets[i].vertex_count, TSR_MESHLET_VERTICES);
}

static void noise_repeats_at_its_period(void **state)
{
    (void)state;
    assert_true(random_noise(1.25f, 2.5f, 8, 3) == random_noise(9.25f, -5.5f, 8, 3));
    assert_true(random_noise(1.25f, 2.5f, 8, 3) != random_noise(5.25f, 2.5f, 8, 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_enclose_their_volume),
        cmocka_unit_test(normals_survive_unequal_scaling),
        cmocka_unit_test(missing_normals_are_estimated_even_at_poles),
        cmocka_unit_test(patches_fill_meshlets),
        cmocka_unit_test(noise_repeats_at_its_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
