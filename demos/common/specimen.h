/* A small still scene with some of everything: textures, instances, slivers, masking and glass. */
#ifndef DEMOS_SPECIMEN_H
#define DEMOS_SPECIMEN_H

#include "demos/common/demo.h"

/* Builds it, and makes it the camera's subject. */
void specimen_setup(demo_state *state);

/* Draws it as the demo's picture. */
void specimen_draw(demo_state *state);

/* A pass that draws it to `target` from a fixed camera, whatever the options and the time. */
tsr_pass specimen_pass(tsr_surface target);

#endif
