/* The model in the viewer: how it stands at each moment, and where it is seen from. */
#ifndef DEMOS_VIEWER_STAGING_H
#define DEMOS_VIEWER_STAGING_H

#include "demos/common/demo.h"
#include "demos/viewer/choice.h"
#include "demos/viewer/interior.h"

typedef struct staging {
    tsr_pose pose;
    choice animation, camera, variant;
    bool is_studio;
    interior inside;
    tsr_bounds travel; /* All that the model reaches in its animation. */
    camera own_view;   /* For when none of the file's is chosen. */
} staging;

extern staging staged;

/* The last two are what the options `camera` and `variant` say. `scratch` is for the draws. */
void staging_set_up(demo_state *state, const tsr_model *model, tsr_draw *scratch,
                    const char *camera_name, const char *variant_name);

/* Call it after changing a choice. */
void staging_arrange(demo_state *state);

/* Poses the model for this frame, and moves the camera with it. */
void staging_play(demo_state *state);

#endif
