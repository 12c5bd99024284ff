/* What the keys and the mouse do. */
#ifndef DEMOS_CONTROLS_H
#define DEMOS_CONTROLS_H

#include "demos/common/demo.h"

/* Starts as all zero. */
typedef struct controls {
    camera_moves moves;
    uint64_t steered_until[TSR_KEY_COUNT]; /* The camera has had each held key's time up to here. */
    char feedback[64];                     /* What the last key did, for the HUD... */
    uint64_t feedback_until;               /* ...and until when to show it. */
} controls;

/* `now` is the clock's time, and `state->input` already has the input. */
void controls_apply(controls *user, demo_state *state, const tsr_input *input, uint64_t now);

/* Moves the camera by the time for which keys have been held. Returns whether any such is. */
bool controls_steer(controls *user, demo_state *state, uint64_t now);

/* Sets the state's camera, from the scene, the options, the orbit and the user's moves. */
void controls_place_camera(const controls *user, demo_state *state);

/* Adds a row for each key to a panel. */
void controls_list(demo_state *state, hud *panel);

#endif
