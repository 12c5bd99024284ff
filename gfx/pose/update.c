/* From a pose's values to its draws: nodes, then joints and meshes, then what hangs from them. */
#include "../base/base.h"
#include "../base/rounding.h"
#include "deform.h"

/* A lamp with no range, or no place, gets one of this many sizes of the model. */
#define ENDLESS_RANGE 64
#define SUN_DISTANCE 1024

/* The quaternion need not be of length 1. */
static tsr_mat4 compose(const float *values)
{
    const float *t = values + TSR_TSM_TRANSLATION, *q = values + TSR_TSM_ROTATION;
    const float *scale = values + TSR_TSM_SCALE;
    const float x = q[0], y = q[1], z = q[2], w = q[3], norm = x * x + y * y + z * z + w * w;
    const float s = norm > 0 ? 2 / norm : 0;
    const float axes[3][3] = {
        {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
    };
    tsr_mat4 result = {{[12] = t[0], t[1], t[2], 1}};
    for (size_t i = 0; i < 9; i++)
        result.m[i / 3 * 4 + i % 3] = axes[i / 3][i % 3] * scale[i / 3];
    return result;
}

static tsr_mat4 place_of(const pose_state *state, const tsr_tsm_anchor *anchor)
{
    return anchor->node == TSR_TSM_NONE
               ? anchor->offset
               : tsr_mat4_multiply(state->nodes[anchor->node], anchor->offset);
}

static void move_skeleton(pose_state *state)
{
    const model_file *file = state->file;
    for (size_t i = 0; i < file->counts[TSR_TSM_NODES]; i++)
        state->nodes[i] =
            tsr_mat4_multiply(place_of(state, RECORD(file, tsr_tsm_anchor, TSR_TSM_NODES, i)),
                              compose(state->values + i * TSR_TSM_NODE_VALUES));
    for (size_t i = 0; i < file->counts[TSR_TSM_JOINTS]; i++) {
        const tsr_mat4 joint = place_of(state, RECORD(file, tsr_tsm_anchor, TSR_TSM_JOINTS, i));
        for (size_t k = 0; k < 12; k++) {
            const float term = joint.m[k % 4 * 4 + k / 4];
            state->joints[i].rows[k / 4][k % 4] = __builtin_isfinite(term) ? term : 0;
        }
    }
}

/* ---- Meshes ---- */

typedef struct deformation {
    const pose_state *state;
    deform_function *deform;
} deformation;

static void deform_task(void *argument, uint32_t task)
{
    const deformation *work = argument;
    const deformed_mesh *mesh = work->state->deformed;
    for (uint32_t count = work->state->file->counts[TSR_TSM_DEFORMERS]; count > 1;
         count -= count / 2)
        mesh += mesh[count / 2].first_task <= task ? count / 2 : 0;
    const uint32_t saved = fix_rounding();
    work->deform(work->state, mesh, task - mesh->first_task);
    restore_rounding(saved);
}

static void deform_meshes(pose_state *state, const tsr_frame *how)
{
    static deform_function *const functions[] = {tsr_deform_scalar, tsr_deform_sse2,
                                                 tsr_deform_avx2, tsr_deform_avx512};
    const tsr_simd asked = how ? how->settings.simd : TSR_SIMD_AUTO;
    const bool usable = asked >= TSR_SIMD_SCALAR && asked <= state->best_simd;
    deformation work = {state, functions[(usable ? asked : state->best_simd) - TSR_SIMD_SCALAR]};
    if (how && how->run_tasks && state->task_count > 1) {
        how->run_tasks(how->context, deform_task, &work, state->task_count);
    } else {
        for (uint32_t task = 0; task < state->task_count; task++)
            deform_task(&work, task);
    }

    for (uint32_t i = 0; i < state->file->counts[TSR_TSM_DEFORMERS]; i++) {
        tsr_mesh *mesh = &state->deformed[i].mesh;
        mesh->bounds = mesh->meshlets[0].bounds;
        for (uint32_t k = 1; k < mesh->meshlet_count; k++)
            mesh->bounds = tsr_bounds_join(mesh->bounds, mesh->meshlets[k].bounds);
    }
}

/* ---- Draws ---- */

static void move_instances(const tsr_pose *pose, tsr_mat4 root)
{
    pose_state *state = pose->internal;
    const model_file *file = state->file;
    for (size_t i = 0; i < file->counts[TSR_TSM_TRANSFORMS]; i++)
        state->transforms[i] =
            tsr_mat4_multiply(pose->placement, *RECORD(file, tsr_mat4, TSR_TSM_TRANSFORMS, i));
    for (size_t i = 0; i < file->counts[TSR_TSM_MOVES]; i++) {
        const tsr_tsm_move *move = RECORD(file, tsr_tsm_move, TSR_TSM_MOVES, i);
        state->transforms[move->transform] =
            tsr_mat4_multiply(root, place_of(state, &move->anchor));
    }
}

static void list_draws(const tsr_pose *pose)
{
    pose_state *state = pose->internal;
    const model_file *file = state->file;
    for (uint32_t i = 0; i < pose->model->draw_count; i++) {
        const tsr_draw *at_rest = &pose->model->draws[i];
        tsr_draw *draw = &state->draws[i];
        draw->material = at_rest->material;
        draw->transforms = state->transforms +
                           (at_rest->transforms - RECORD(file, tsr_mat4, TSR_TSM_TRANSFORMS, 0));
        if (i < file->counts[TSR_TSM_DRAWS])
            draw->mesh = state->meshes[RECORD(file, tsr_tsm_draw, TSR_TSM_DRAWS, i)->mesh];
    }
    if (pose->variant >= pose->model->variant_count)
        return;
    const tsr_tsm_variant *variant = RECORD(file, tsr_tsm_variant, TSR_TSM_VARIANTS, pose->variant);
    for (uint32_t i = 0; i < variant->swap_count; i++) {
        const tsr_tsm_swap *swap =
            RECORD(file, tsr_tsm_swap, TSR_TSM_SWAPS, variant->first_swap + i);
        state->draws[swap->draw].mesh = state->meshes[swap->mesh];
        state->draws[swap->draw].material =
            &pose->model->internal->materials[swap->material].material;
    }
}

static tsr_bounds measure_draws(const tsr_pose *pose)
{
    const float far = __builtin_inff();
    tsr_bounds all = {{far, far, far}, {-far, -far, -far}};
    for (const tsr_draw *draw = pose->draws; draw < pose->draws + pose->model->draw_count; draw++)
        for (uint32_t i = 0; i < *draw->instances; i++)
            all =
                tsr_bounds_join(all, tsr_bounds_transform(draw->transforms[i], draw->mesh->bounds));
    return all;
}

/* ---- Cameras and lamps, which look along their own -Z ---- */

static tsr_vec3 column(const tsr_mat4 *place, size_t index)
{
    return (tsr_vec3){place->m[4 * index], place->m[4 * index + 1], place->m[4 * index + 2]};
}

static tsr_vec3 forward_of(const tsr_mat4 *place)
{
    return tsr_vec3_normalize(tsr_vec3_scale(column(place, 2), -1));
}

static tsr_lamp place_lamp(const tsr_tsm_lamp *record, tsr_mat4 place, tsr_bounds scene)
{
    const tsr_vec3 diagonal = tsr_vec3_sub(scene.max, scene.min);
    const float size = tsr_vec3_length(diagonal);
    const tsr_vec3 centre = tsr_vec3_add(scene.min, tsr_vec3_scale(diagonal, 0.5f));
    tsr_lamp lamp = {column(&place, 3),      record->range,       record->light,
                     forward_of(&place),     record->inner_angle, record->outer_angle,
                     !record->is_directional};
    if (record->is_directional)
        lamp.position = tsr_vec3_sub(centre, tsr_vec3_scale(lamp.direction, SUN_DISTANCE * size));
    if (record->is_directional || !(lamp.range > 0))
        lamp.range = ENDLESS_RANGE * (size + tsr_vec3_length(tsr_vec3_sub(lamp.position, centre)));
    return lamp;
}

static void move_fixtures(const tsr_pose *pose, tsr_mat4 root)
{
    pose_state *state = pose->internal;
    const model_file *file = state->file;
    for (size_t i = 0; i < pose->model->camera_count; i++) {
        const tsr_tsm_camera *record = RECORD(file, tsr_tsm_camera, TSR_TSM_CAMERAS, i);
        const tsr_mat4 place = tsr_mat4_multiply(root, place_of(state, &record->anchor));
        state->cameras[i] = (tsr_camera){
            model_data(file, record->name.offset), column(&place, 3), forward_of(&place),
            tsr_vec3_normalize(column(&place, 1)), record->fov,       record->half_height};
    }
    for (size_t i = 0; i < pose->model->lamp_count; i++) {
        const tsr_tsm_lamp *record = RECORD(file, tsr_tsm_lamp, TSR_TSM_LAMPS, i);
        state->lamps[i] = place_lamp(
            record, tsr_mat4_multiply(root, place_of(state, &record->anchor)), pose->bounds);
    }
}

void tsr_pose_update(tsr_pose *pose, const tsr_frame *how)
{
    const model_file *file = pose->internal->file;
    const uint32_t saved = fix_rounding();
    const tsr_mat4 root =
        file->counts[TSR_TSM_ROOT]
            ? tsr_mat4_multiply(pose->placement, *RECORD(file, tsr_mat4, TSR_TSM_ROOT, 0))
            : pose->placement;
    move_skeleton(pose->internal);
    deform_meshes(pose->internal, how);
    move_instances(pose, root);
    list_draws(pose);
    pose->bounds = measure_draws(pose);
    move_fixtures(pose, root);
    restore_rounding(saved);
}
