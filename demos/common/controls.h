/* What the keys and the mouse do. */
#ifndef DEMOS_CONTROLS_H
#define DEMOS_CONTROLS_H

#include "demos/common/demo.h"

/* Starts as all zero. */
typedef struct controls {
    camera_moves moves;
    char feedback[64];       /* What the last key did, for the HUD... */
    uint64_t feedback_until; /* ...and until when to show it. */
} controls;

/* Whether the input asks to leave the demo. */
bool controls_is_quit(const platform_input *input);

void controls_apply(controls *input_state, demo_state *state, const platform_input *input);

/* Adds a row for each key to a panel. */
void controls_list(demo_state *state, hud *panel);

#endif
