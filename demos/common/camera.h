/* The camera: where the scene puts it, then the options, the orbit and the viewer's own moves. */
#ifndef DEMOS_CAMERA_H
#define DEMOS_CAMERA_H

#include "core/scene_options.h"

typedef struct camera {
    tsr_vec3 eye, target;
    float fov; /* Vertical, in degrees. */
    float near, far;
    tsr_vec3 up; /* Zero: +Y. */

    /* If not 0, it is orthographic, and sees up and down by this share of the target's distance. */
    float flat_slope;
} camera;

/* What a scene says about itself. */
typedef struct camera_subject {
    tsr_bounds bounds; /* Of everything in it. All zero: the cube from -1 to 1. */
    double origin[3];  /* As in tsr_model. */
    camera home;       /* What is zero here is fitted to the bounds. */
    tsr_bounds beyond; /* More that the clip planes must hold, but the picture need not. */
    bool stands_still; /* It has no orbit unless one is asked for. */
} camera_subject;

/* What the keys and the mouse have done. Zero is nothing. */
typedef struct camera_moves {
    float yaw, pitch; /* Radians about the target. */
    float zoom;       /* Halvings of the distance to it. */
    tsr_vec3 pan;     /* Of the eye and the target together. */

    /* After the first step the camera leaves its orbit, and turns about the eye. */
    bool walking;
    tsr_vec3 eye, target;
} camera_moves;

/* `turn` is the orbit so far, in degrees. `aspect` is the frame's width over its height. */
camera camera_place(const camera_subject *subject, const scene_options *options,
                    const camera_moves *moves, double turn, float aspect);

/*
 * In these, `view` is where the camera is now. This one does what holding a key for `seconds` does,
 * and returns whether the key moves the camera at all.
 */
bool camera_steer(camera_moves *moves, const camera *view, int key, float seconds);

/* The pointer was dragged right and down by these shares of the picture's height. */
void camera_turn(camera_moves *moves, const camera *view, float right, float down);
void camera_pan(camera_moves *moves, const camera *view, float right, float down);

void camera_zoom(camera_moves *moves, const camera *view, float notches);

/* Adds the options that give this view, as `name=value` words. With 9 digits they are exact. */
void camera_print(const camera *view, const double origin[3], int digits, text *out);

/* How far up the picture reaches, as a share of the distance. */
float camera_slope(const camera *view);

tsr_mat4 camera_view(const camera *view);
tsr_mat4 camera_view_projection(const camera *view, float aspect);

#endif
