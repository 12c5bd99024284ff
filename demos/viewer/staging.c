#include "demos/viewer/staging.h"

#include "core/tasks.h"
#include "demos/viewer/framing.h"
#include "demos/viewer/samples.h"

#define FRAME_RATE 60
#define MOMENTS 24 /* Of an animation, at which it is measured. */
#define MOST_FRAMED_POINTS 120000
#define STUDIO_FOV 30.0f

static const tsr_vec3 three_quarters = {0.56f, 0.36f, 0.8f};

staging staged;

static const char *animation_name(uint32_t index)
{
    return staged.pose.model->animations[index].name;
}

static const char *camera_name_of(uint32_t index)
{
    return staged.pose.cameras[index].name;
}

static const char *variant_name_of(uint32_t index)
{
    return staged.pose.model->variants[index];
}

static bool is_playing(void)
{
    return staged.animation.chosen != TSR_AT_REST;
}

static void pose_at(const demo_state *state, float seconds)
{
    if (!staged.pose.internal)
        return;
    staged.pose.variant = staged.variant.chosen;
    tsr_pose_sample(&staged.pose, staged.animation.chosen, seconds);
    tsr_pose_update(&staged.pose,
                    &(tsr_frame){.settings = demo_settings(state), .run_tasks = tasks_run});
}

static uint32_t moment_count(void)
{
    return is_playing() ? MOMENTS : 1;
}

static void pose_at_moment(const demo_state *state, uint32_t moment)
{
    const tsr_animation *all = staged.pose.model->animations;
    const float length = is_playing() ? all[staged.animation.chosen].seconds : 0;
    pose_at(state, length * (float)moment / (MOMENTS - 1));
}

static tsr_vec3 centre_of(tsr_bounds box)
{
    return tsr_vec3_scale(tsr_vec3_add(box.min, box.max), 0.5f);
}

static camera frame_model(const demo_state *state)
{
    const scene_options *options = &state->options;
    const bool is_stage = staged.inside.kind == INTERIOR_STAGE;
    const bool orbits = option_is_set(options->orbit) ? options->orbit != 0 : !is_stage;
    framing fit =
        framing_start(centre_of(staged.travel), is_stage ? staged.inside.opening : three_quarters,
                      option_is_set(options->fov) ? (float)options->fov : STUDIO_FOV, state->aspect,
                      orbits && options->frames != 1);
    for (uint32_t moment = 0; moment < moment_count(); moment++) {
        pose_at_moment(state, moment);
        samples_visit(staged.pose.draws, staged.pose.model->draw_count,
                      MOST_FRAMED_POINTS / moment_count(), framing_add, &fit);
    }
    return framing_finish(&fit);
}

/* It turns about the point of its axis that is nearest to the middle of the model. */
static camera view_through(const tsr_camera *lens)
{
    const float size = tsr_vec3_length(tsr_vec3_sub(staged.travel.max, staged.travel.min));
    const float distance = MAX(
        tsr_vec3_dot(tsr_vec3_sub(centre_of(staged.travel), lens->eye), lens->forward), size / 8);
    return (camera){
        .eye = lens->eye,
        .target = tsr_vec3_add(lens->eye, tsr_vec3_scale(lens->forward, distance)),
        .fov = CLAMP(lens->fov, 0, tsr_radians(179)) * (180 / TSR_PI),
        .up = lens->up,
        .flat_slope = lens->fov > 0 || !(distance > 0) ? 0 : lens->half_height / distance,
    };
}

static void aim(demo_state *state)
{
    const bool is_own = staged.camera.chosen == TSR_AT_REST;
    state->subject.home =
        is_own ? staged.own_view : view_through(&staged.pose.cameras[staged.camera.chosen]);
    state->subject.stands_still = !is_own || staged.inside.kind;
}

void staging_arrange(demo_state *state)
{
    for (uint32_t moment = 0; moment < moment_count(); moment++) {
        pose_at_moment(state, moment);
        staged.travel =
            moment ? tsr_bounds_join(staged.travel, staged.pose.bounds) : staged.pose.bounds;
    }
    if (!is_playing())
        staged.travel = staged.pose.model->bounds;

    staged.own_view = (camera){0};
    if (staged.is_studio && !option_is_set(state->options.eye[0]))
        staged.own_view = staged.inside.kind == INTERIOR_ROOM && staged.inside.view.fov
                              ? staged.inside.view
                              : frame_model(state);
    state->subject.bounds = staged.travel;
    aim(state);
}

void staging_set_up(demo_state *state, const tsr_model *model, tsr_draw *scratch,
                    const char *camera_name, const char *variant_name)
{
    const scene_options *options = &state->options;
    staged = (staging){
        .pose = {model, .draws = model->draws, .bounds = model->bounds},
        .animation = {"animation", model->animation_count, animation_name, TSR_AT_REST},
        .camera = {"camera", model->camera_count, camera_name_of, TSR_AT_REST},
        .variant = {"variant", model->variant_count, variant_name_of, TSR_AT_REST},
        .is_studio = options->look == LOOK_STUDIO,
    };
    if (model->animation_count || model->camera_count || model->variant_count ||
        model->lamp_count) {
        const size_t size = tsr_pose_size(model);
        demo_check(tsr_pose_init(&staged.pose, memory_allocate(size), size, model),
                   "cannot pose the model");
        pose_at(state, 0);
    }
    if (staged.is_studio) {
        staged.inside = interior_find(&staged.pose, scratch);
        if (!option_is_set(options->eye[0]))
            staged.camera.chosen = staged.inside.camera;
    }
    if (model->animation_count && !options->frames)
        staged.animation.chosen = 0;

    choice_read(&staged.animation, options->animation);
    choice_read(&staged.camera, camera_name);
    choice_read(&staged.variant, variant_name);
    __builtin_memcpy(state->subject.origin, model->origin, sizeof model->origin);
    staging_arrange(state);
}

void staging_play(demo_state *state)
{
    if (!is_playing())
        return;
    const tsr_animation *animation = &staged.pose.model->animations[staged.animation.chosen];
    const double seconds = (double)(state->frame - state->first_frame) / FRAME_RATE;
    pose_at(state, tsr_animation_loop(animation, seconds));
    aim(state);
}
