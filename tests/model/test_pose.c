/*
 * Poses, on rigged.tsm. That file is frozen, and has every section. Its draws are:
 *
 * 0. A ribbon with normals and tangents, from y = 0 to 2. Above y = 1 it follows a knee there.
 * 1. A flat-shaded pane of glass in two meshlets, whose morph target adds x + 1 to its z.
 * 2. Lines, and 3. points, the first at the origin of a cart that also has a camera and a lamp.
 *
 * Each animation lasts two seconds. "bend" turns the knee a right angle about Z and applies the
 * morph. "step" puts the cart at x = 0, 1 and 2. "swoop" takes it to x = 1, from a speed of 3 to 0.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tessera/tsm.h>

#include "fuzz.h"
#include "opened.h"
#include "tests/arch/unit.h"

enum {
    RIBBON,
    PANE,
    LINES,
    POINTS
};
enum {
    BEND,
    STEP,
    SWOOP
};

#define CLOSE 1e-5f

static void *fixture;
static size_t size;
static opened rigged;
static tsr_pose *const pose = &rigged.pose;

static int open_fixture(void **state __attribute__((unused)))
{
    close_copy(&rigged);
    return open_copy(&rigged, fixture, size) != TSR_OK;
}

static void assert_vector(tsr_vec3 actual, double x, double y, double z)
{
    assert_true(fabs(actual.x - x) < CLOSE && fabs(actual.y - y) < CLOSE &&
                fabs(actual.z - z) < CLOSE);
}

static void stand(uint32_t animation, float seconds)
{
    tsr_pose_sample(pose, animation, seconds);
    tsr_pose_update(pose, NULL);
}

static void assert_bent(double share)
{
    const double c = cos(share * M_PI / 2), s = sin(share * M_PI / 2);
    const tsr_mesh *ribbon = pose->draws[RIBBON].mesh, *pane = pose->draws[PANE].mesh;
    for (size_t i = 0; i < ribbon->vertex_count; i++) {
        tsr_vec3 p = attribute_at(rigged.model.draws[RIBBON].mesh->positions, i);
        double x = c * p.x - s * (p.y - 1), y = 1 + s * p.x + c * (p.y - 1);
        double pull = p.y > 1 ? 1 : p.y == 1 ? 0.5 : 0;
        assert_vector(attribute_at(ribbon->positions, i), p.x + pull * (x - p.x),
                      p.y + pull * (y - p.y), 0);
        assert_vector(attribute_at(ribbon->normals, i), 0, 0, 1);
        assert_vector(attribute_at(ribbon->tangents, i), 1 + pull * (c - 1), pull * s, 0);
    }
    for (size_t i = 0; i < pane->vertex_count; i++) {
        tsr_vec3 p = attribute_at(rigged.model.draws[PANE].mesh->positions, i);
        assert_vector(attribute_at(pane->positions, i), p.x, p.y, share * (p.x + 1));
        assert_vector(attribute_at(pane->normals, i), -share / hypot(share, 1), 0,
                      1 / hypot(share, 1));
    }
}

static void assert_cart_at(double x)
{
    assert_true(fabs(pose->draws[LINES].transforms->m[12] - x) < CLOSE);
    assert_true(fabs(pose->draws[POINTS].transforms->m[12] - x) < CLOSE);
    assert_vector(pose->cameras->eye, x, 0, 0);
    assert_vector(pose->lamps->position, x, 0, 0);
}

TEST(it_opens_with_its_names)
{
    assert_int_equal(((const tsr_tsm_header *)fixture)->section_count, TSR_TSM_KINDS);
    assert_int_equal(rigged.model.animation_count, 3);
    assert_string_equal(rigged.model.animations[SWOOP].name, "swoop");
    assert_true(rigged.model.animations[SWOOP].seconds == 2);
    assert_string_equal(rigged.model.variants[0], "red");
    assert_int_equal(rigged.model.draws[LINES].primitive, TSR_PRIMITIVE_LINES);
    assert_int_equal(rigged.model.draws[POINTS].primitive, TSR_PRIMITIVE_POINTS);
    assert_true(rigged.model.draws[PANE].material->pbr->transmission == 0.5f);
}

TEST(skins_and_morphs_follow_linear_keys_and_stop_at_the_ends)
{
    for (int eighths = -2; eighths <= 10; eighths++) {
        stand(BEND, eighths / 4.0f);
        assert_bent(fmin(fmax(eighths / 8.0, 0), 1));
    }
    stand(TSR_AT_REST, 1);
    assert_bent(0);
}

TEST(a_step_holds_until_the_next_key)
{
    static const float times[] = {0, 0.999f, 1, 1.5f, 2};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        stand(STEP, times[i]);
        assert_cart_at(floorf(times[i]));
    }
}

TEST(a_cubic_follows_its_slopes)
{
    for (int i = 0; i <= 8; i++) {
        const double t = i / 8.0;
        stand(SWOOP, 2 * t);
        assert_cart_at(2 * 3 * (t * t * t - 2 * t * t + t) + 3 * t * t - 2 * t * t * t);
    }
}

TEST(a_blend_goes_a_share_of_the_way)
{
    tsr_pose_sample(pose, BEND, 2);
    tsr_pose_blend(pose, STEP, 2, 0.25f);
    tsr_pose_update(pose, NULL);
    assert_bent(0.75);
    assert_cart_at(0.5);
}

TEST(a_loop_wraps_in_both_directions)
{
    const tsr_animation *bend = &rigged.model.animations[BEND];
    assert_true(tsr_animation_loop(bend, 1e9 + 0.5) == 0.5f);
    assert_true(tsr_animation_loop(bend, -0.5) == 1.5f);
    assert_true(tsr_animation_loop(&(tsr_animation){"still", 0}, 3) == 0);
}

TEST(a_placement_and_a_variant_change_only_their_own_pose)
{
    pose->placement.m[12] = 10;
    pose->variant = 0;
    stand(STEP, 1);
    assert_cart_at(11);
    assert_true(pose->bounds.min.x == 9 && pose->draws[RIBBON].transforms->m[12] == 10);
    assert_true(pose->draws[RIBBON].material->base_color->g == 0);
    assert_true(rigged.model.draws[RIBBON].material->base_color->g > 0.99f);
    pose->variant = TSR_AT_REST;
    stand(STEP, 1);
    assert_ptr_equal(pose->draws[RIBBON].material, rigged.model.draws[RIBBON].material);
}

static bool holds(tsr_bounds box, tsr_vec3 p)
{
    return box.min.x <= p.x && p.x <= box.max.x && box.min.y <= p.y && p.y <= box.max.y &&
           box.min.z <= p.z && p.z <= box.max.z;
}

TEST(every_box_holds_its_vertices)
{
    for (int frame = 0; frame <= 8; frame++) {
        stand(BEND, frame / 4.0f);
        for (size_t draw = RIBBON; draw <= PANE; draw++) {
            const tsr_mesh *mesh = pose->draws[draw].mesh;
            const tsr_meshlet *meshlet = mesh->meshlets;
            for (size_t i = 0; i < mesh->vertex_count; i++) {
                meshlet += i == meshlet->first_vertex + meshlet->vertex_count;
                tsr_vec3 p = attribute_at(mesh->positions, i);
                assert_true(holds(meshlet->bounds, p) && holds(mesh->bounds, p));
                assert_true(holds(pose->bounds, p));
            }
        }
    }
}

static void run_backwards(void *calls, tsr_task *task, void *argument, uint32_t count)
{
    ++*(int *)calls;
    while (count--)
        task(argument, count);
}

static uint32_t hash_of_pose(const tsr_frame *how)
{
    stand(TSR_AT_REST, 0);
    tsr_pose_sample(pose, BEND, 0.7f);
    tsr_pose_update(pose, how);
    uint32_t hash = tsr_crc32(0, &pose->bounds, sizeof pose->bounds);
    for (size_t draw = RIBBON; draw <= PANE; draw++) {
        const tsr_mesh *mesh = pose->draws[draw].mesh;
        const tsr_attribute all[] = {mesh->positions, mesh->normals, mesh->tangents};
        for (size_t i = 0; i < 3; i++)
            hash = tsr_crc32(hash, all[i].data, 3 * (size_t)all[i].component_stride);
        hash = tsr_crc32(hash, mesh->meshlets, mesh->meshlet_count * sizeof(tsr_meshlet));
    }
    return hash;
}

TEST(the_bits_are_the_same_however_it_is_run)
{
    const uint32_t expected = hash_of_pose(NULL);
    for (tsr_simd simd = TSR_SIMD_SCALAR; simd <= tsr_simd_best(); simd++) {
        int calls = 0;
        tsr_frame how = {.settings.simd = simd, .context = &calls};
        assert_int_equal(hash_of_pose(&how), expected);
        how.run_tasks = run_backwards;
        assert_int_equal(hash_of_pose(&how), expected);
        assert_int_equal(calls, 1);
    }
}

TEST(each_misuse_has_its_code)
{
    tsr_pose other;
    assert_int_equal(tsr_pose_init(&other, NULL, 0, &rigged.model), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_pose_init(&other, &other, tsr_pose_size(&rigged.model) - 1, &rigged.model),
                     TSR_ERROR_MEMORY_TOO_SMALL);
    assert_int_equal(tsr_pose_init(&other, &other, 0, &(tsr_model){0}), TSR_ERROR_NOT_A_MODEL);
}

/* Its table is in the order of the kinds. */
static void *records(tsr_tsm_kind kind)
{
    const tsr_tsm_section *table = (const void *)((const tsr_tsm_header *)fixture + 1);
    return (char *)rigged.file + table[kind].offset;
}

#define ASSERT_DAMAGED(kind, type, change)                                           \
    do {                                                                             \
        __typeof__(type) *first = records(kind);                                     \
        change;                                                                      \
        assert_int_equal(open_and_draw(rigged.file, size), TSR_ERROR_MODEL_DAMAGED); \
        memcpy(rigged.file, fixture, size);                                          \
    } while (0)

TEST(every_offset_count_and_index_is_checked)
{
    ASSERT_DAMAGED(TSR_TSM_LINEAR_LEVELS, uint64_t, *first = size);
    ASSERT_DAMAGED(TSR_TSM_TANGENTS, uint64_t, *first = size);
    ASSERT_DAMAGED(TSR_TSM_TRANSMISSIONS, tsr_tsm_transmission, first->map.texture = 9);
    ASSERT_DAMAGED(TSR_TSM_STROKES, tsr_tsm_stroke, first->vertex_count = size);
    ASSERT_DAMAGED(TSR_TSM_STROKES, tsr_tsm_stroke, first->material = 9);
    ASSERT_DAMAGED(TSR_TSM_STROKES, tsr_tsm_stroke, first->instance_count = 9);
    ASSERT_DAMAGED(TSR_TSM_VARIANTS, tsr_tsm_variant, first->name.size--);
    ASSERT_DAMAGED(TSR_TSM_VARIANTS, tsr_tsm_variant, first->swap_count++);
    ASSERT_DAMAGED(TSR_TSM_SWAPS, tsr_tsm_swap, first->draw = LINES);
    ASSERT_DAMAGED(TSR_TSM_NODES, tsr_tsm_anchor, first->node = 0);
    ASSERT_DAMAGED(TSR_TSM_MOVES, tsr_tsm_move, first->transform = 9);
    ASSERT_DAMAGED(TSR_TSM_JOINTS, tsr_tsm_anchor, first->node = 9);
    ASSERT_DAMAGED(TSR_TSM_DEFORMERS, tsr_tsm_deformer, first[1].mesh = first->mesh);
    ASSERT_DAMAGED(TSR_TSM_DEFORMERS, tsr_tsm_deformer, first->joint_count = 0);
    ASSERT_DAMAGED(TSR_TSM_DEFORMERS, tsr_tsm_deformer, first->influence_count = 1000);
    ASSERT_DAMAGED(TSR_TSM_DEFORMERS, tsr_tsm_deformer, first[1].first_weight = 99);
    ASSERT_DAMAGED(TSR_TSM_ANIMATIONS, tsr_tsm_animation, first->channel_count = 9);
    ASSERT_DAMAGED(TSR_TSM_CHANNELS, tsr_tsm_channel, first->key_count = 0);
    ASSERT_DAMAGED(TSR_TSM_CHANNELS, tsr_tsm_channel, first->first_value = 99);
    ASSERT_DAMAGED(TSR_TSM_CHANNELS, tsr_tsm_channel, first->keys = size);
    ASSERT_DAMAGED(TSR_TSM_CAMERAS, tsr_tsm_camera, first->anchor.node = 9);
    ASSERT_DAMAGED(TSR_TSM_LAMPS, tsr_tsm_lamp, first->anchor.node = 9);
}

TEST(seeded_damage_is_refused_or_posed)
{
    enum {
        ROUNDS = 2000
    };
    assert_in_range(count_drawn_damaged(fixture, size, ROUNDS), ROUNDS / 4, ROUNDS * 9 / 10);
}

int main(int argc, char **argv)
{
    fixture = argc == 2 ? read_whole(argv[1], &size) : NULL;
    if (!fixture) {
        fputs("usage: test_pose rigged.tsm\n", stderr);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_opens_with_its_names, open_fixture),
        cmocka_unit_test_setup(skins_and_morphs_follow_linear_keys_and_stop_at_the_ends,
                               open_fixture),
        cmocka_unit_test_setup(a_step_holds_until_the_next_key, open_fixture),
        cmocka_unit_test_setup(a_cubic_follows_its_slopes, open_fixture),
        cmocka_unit_test_setup(a_blend_goes_a_share_of_the_way, open_fixture),
        cmocka_unit_test_setup(a_loop_wraps_in_both_directions, open_fixture),
        cmocka_unit_test_setup(a_placement_and_a_variant_change_only_their_own_pose, open_fixture),
        cmocka_unit_test_setup(every_box_holds_its_vertices, open_fixture),
        cmocka_unit_test_setup(the_bits_are_the_same_however_it_is_run, open_fixture),
        cmocka_unit_test_setup(each_misuse_has_its_code, open_fixture),
        cmocka_unit_test_setup(every_offset_count_and_index_is_checked, open_fixture),
        cmocka_unit_test_setup(seeded_damage_is_refused_or_posed, open_fixture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
