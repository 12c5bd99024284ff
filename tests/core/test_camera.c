#include <math.h>

#include "demos/common/camera.h"
#include "tests/arch/unit.h"

static const camera_subject cube = {.bounds = {{-1, -1, -1}, {1, 1, 1}}};
static const camera_moves still;

static camera place(const camera_subject *subject, const char *line, const camera_moves *moves,
                    double turn, float aspect)
{
    char buffer[128];
    text error = text_in(buffer, sizeof buffer);
    scene_options options = scene_options_default(true);
    assert_true(scene_options_parse(&options, NULL, line, &error));
    return camera_place(subject, &options, moves, turn, aspect);
}

static void assert_near(tsr_vec3 point, float x, float y, float z)
{
    assert_true(tsr_vec3_length(tsr_vec3_sub(point, (tsr_vec3){x, y, z})) < 1e-4f);
}

/* How far the box reaches towards the edge of the picture, which is 1. It must not be clipped. */
static float reach(const camera *view, tsr_bounds box, float aspect)
{
    float most = 0;
    for (int i = 0; i < 8; i++) {
        tsr_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                           i & 4 ? box.max.z : box.min.z};
        tsr_vec3 seen = tsr_mat4_point(camera_view_projection(view, aspect), corner);
        assert_true(fabsf(seen.x) < 1 && fabsf(seen.y) < 1 && fabsf(seen.z) < 1);
        most = fmaxf(most, fmaxf(fabsf(seen.x), fabsf(seen.y)));
    }
    return most;
}

TEST(any_model_fills_the_view_all_round_the_orbit)
{
    static const tsr_vec3 shapes[] = {
        {1, 1, 1}, {1, 0, 1}, {1, 1, 0}, {0.01f, 1, 0.01f}, {1, 0.1f, 0.1f}};
    static const float sizes[] = {1e-6f, 1e-3f, 1, 1e3f, 1e7f}, aspects[] = {0.4f, 1, 16.0f / 9};
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(sizes) * COUNT_OF(aspects); i++) {
        float size = sizes[i % 5], aspect = aspects[i / 25], most = 0;
        camera_subject subject = {.bounds.min = {3 * size, -size, size}};
        subject.bounds.max =
            tsr_vec3_add(subject.bounds.min, tsr_vec3_scale(shapes[i / 5 % 5], size));
        for (int turn = 0; turn < 360; turn += 7) {
            camera view = place(&subject, "", &still, turn, aspect);
            most = fmaxf(most, reach(&view, subject.bounds, aspect));
        }
        assert_true(most > 0.8f);
    }
}

TEST(the_default_view_is_from_the_front_and_a_little_above)
{
    camera view = place(&cube, "", &still, 0, 1);
    assert_true(view.eye.x == 0 && view.eye.y > 0 && view.eye.z > 2 * view.eye.y && view.fov == 60);
}

TEST(the_orbit_is_anticlockwise_from_above_about_the_target)
{
    assert_near(place(&cube, "eye=1,5,3 target=1,0,1", &still, 90, 1).eye, 3, 5, 1);
    assert_near(place(&cube, "eye=1,5,3 target=1,0,1", &still, 360e6 - 90, 1).eye, -1, 5, 1);
}

TEST(a_camera_far_from_the_origin_keeps_its_millimetres)
{
    camera_subject survey = {cube.bounds, .origin = {500000, 0, 4649776}};
    camera view =
        place(&survey, "eye=500000.001,2,4649779.002 target=500000,0,4649776", &still, 0, 1);
    assert_near(view.eye, 0.001f, 2, 3.002f);
    assert_near(view.target, 0, 0, 0);
}

TEST(one_clip_distance_leaves_the_other_in_order)
{
    camera view = place(&cube, "near=500", &still, 0, 1);
    assert_true(view.near == 500 && view.far > 500);
    view = place(&cube, "far=0.5", &still, 0, 1);
    assert_true(view.far == 0.5f && view.near > 0 && view.near < 0.5f);
}

TEST(looking_straight_down_works)
{
    camera view = place(&cube, "eye=0,5,0", &still, 0, 1);
    assert_true(reach(&view, cube.bounds, 1) > 0.3f);
}

static camera press(camera_moves *moves, int key, int times)
{
    camera view = place(&cube, "eye=0,0,10", moves, 0, 1);
    while (times--) {
        camera_steer(moves, &view, key, 1.0f / 30);
        view = place(&cube, "eye=0,0,10", moves, 0, 1);
    }
    return view;
}

TEST(keys_zoom_tilt_and_walk)
{
    camera_moves moves = {0};
    assert_near(press(&moves, '+', 8).eye, 0, 0, 5);
    camera above = press(&moves, TSR_KEY_UP, 200);
    assert_true(above.eye.y > 4.9f && above.eye.z > 0);
    assert_true(press(&moves, TSR_KEY_DOWN, 5).eye.y < above.eye.y);
    moves = still;

    assert_near(press(&moves, 'w', 50).eye, 0, 0, 0);
    camera turned = press(&moves, TSR_KEY_RIGHT, 5);
    assert_near(turned.eye, 0, 0, 0);
    assert_true(turned.target.x > 1 && turned.near < 0.01f);
}

TEST(one_long_step_stops_short_of_the_pole)
{
    camera_moves moves = {0};
    camera view = place(&cube, "eye=0,0,10", &moves, 0, 1);
    camera_turn(&moves, &view, 0, 0.7f);
    view = place(&cube, "eye=0,0,10", &moves, 0, 1);
    assert_true(view.eye.y > 5 && view.eye.y <= 9.9f && view.eye.z > 1);
}

TEST(panning_keeps_the_target_under_the_pointer)
{
    camera_moves moves = {.yaw = 1, .pitch = 0.5f};
    camera view = place(&cube, "eye=0,0,10", &moves, 0, 1);
    camera_pan(&moves, &view, 0.25f, 0.1f);
    view = place(&cube, "eye=0,0,10", &moves, 0, 1);
    tsr_vec3 seen = tsr_mat4_point(camera_view_projection(&view, 1), (tsr_vec3){0, 0, 0});
    assert_near(seen, 0.5f, -0.2f, seen.z);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_model_fills_the_view_all_round_the_orbit),
        cmocka_unit_test(the_default_view_is_from_the_front_and_a_little_above),
        cmocka_unit_test(the_orbit_is_anticlockwise_from_above_about_the_target),
        cmocka_unit_test(a_camera_far_from_the_origin_keeps_its_millimetres),
        cmocka_unit_test(one_clip_distance_leaves_the_other_in_order),
        cmocka_unit_test(looking_straight_down_works),
        cmocka_unit_test(keys_zoom_tilt_and_walk),
        cmocka_unit_test(one_long_step_stops_short_of_the_pole),
        cmocka_unit_test(panning_keeps_the_target_under_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
