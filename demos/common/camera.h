/* The camera: where the scene puts it, then the options, the orbit and the viewer's own moves. */
#ifndef DEMOS_CAMERA_H
#define DEMOS_CAMERA_H

#include "core/scene_options.h"

typedef struct camera {
    tsr_vec3 eye, target;
    float fov; /* Vertical, in degrees. */
    float near, far;
} camera;

/* What a scene says about itself. */
typedef struct camera_subject {
    tsr_bounds bounds; /* Of everything in it. All zero: the cube from -1 to 1. */
    double origin[3];  /* As in tsr_model. */
    camera home;       /* What is zero here is fitted to the bounds. */
} camera_subject;

/* What the keys and the mouse have done. Zero is nothing. */
typedef struct camera_moves {
    float yaw, pitch; /* Radians about the target. */
    float zoom;       /* Halvings of the distance to it. */

    /* After the first step the camera leaves its orbit, and turns about the eye. */
    bool walking;
    tsr_vec3 eye, target;
} camera_moves;

/* `turn` is the orbit so far, in degrees. `aspect` is the frame's width over its height. */
camera camera_place(const camera_subject *subject, const scene_options *options,
                    const camera_moves *moves, double turn, float aspect);

/* Applies an input, if it is one that moves the camera. `view` is where that is now. */
void camera_move(camera_moves *moves, const camera *view, const platform_input *input);

tsr_mat4 camera_view(const camera *view);
tsr_mat4 camera_view_projection(const camera *view, float aspect);

#endif
