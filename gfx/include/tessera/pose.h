/*
 * A model as it stands at one moment. Any number of poses can share a model.
 *
 *     tsr_pose_sample(pose, walk, tsr_animation_loop(&model->animations[walk], time));
 *     tsr_pose_blend(pose, run, 0.2f, haste);
 *     tsr_pose_update(pose, NULL);
 *     ... draw pose->draws ...
 */
#ifndef TESSERA_POSE_H
#define TESSERA_POSE_H

#include "effects.h"
#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TSR_AT_REST UINT32_MAX /* In place of an animation's or a variant's number. */

typedef struct tsr_camera {
    const char *name;
    tsr_vec3 eye, forward, up; /* The directions are of length 1. */
    float fov;                 /* Vertical, in radians. 0: it is orthographic... */
    float half_height;         /* ...and sees this far up and down. */
} tsr_camera;

typedef struct tsr_pose {
    const tsr_model *model;

    /* The caller's to change. */
    tsr_mat4 placement; /* From the model's space to the world. At first the identity. */
    uint32_t variant;

    /* What tsr_pose_update gives, in the world and in the model's numbers. */
    const tsr_draw *draws;
    const tsr_camera *cameras;
    const tsr_lamp *lamps;
    tsr_bounds bounds;

    struct tsr_pose_state *internal;
} tsr_pose;

/* Bytes that a pose of a model from tsr_model_open needs, or 0 for any other model. */
size_t tsr_pose_size(const tsr_model *model);

/* Starts it at rest. `memory` needs no alignment. Update it before its first use. */
tsr_status tsr_pose_init(tsr_pose *pose, void *memory, size_t size, const tsr_model *model);

/* Takes an animation's values at a time. Before its start and after its end it stands still. */
void tsr_pose_sample(tsr_pose *pose, uint32_t animation, float seconds);

/* Moves a `share` of the way, from 0 to 1, toward what tsr_pose_sample would give. */
void tsr_pose_blend(tsr_pose *pose, uint32_t animation, float seconds, float share);

/* The time in an animation that has been repeating for `seconds`. */
float tsr_animation_loop(const tsr_animation *animation, double seconds);

/*
 * Moves the nodes, and morphs and skins the meshes, with the same bits however it is run. Of `how`
 * it uses `run_tasks`, `context` and `settings.simd`. With none it works alone.
 */
void tsr_pose_update(tsr_pose *pose, const tsr_frame *how);

#ifdef __cplusplus
}
#endif

#endif
