/* The light in the viewer: daylight or the studio's, and the model's own lamps. */
#ifndef DEMOS_VIEWER_LIGHTS_H
#define DEMOS_VIEWER_LIGHTS_H

#include "demos/viewer/staging.h"

void lights_set_up(const demo_state *state);

/* For `pbr`, without shadows and lamps. */
tsr_lighting lights_surroundings(const demo_state *state);

/* Adds the model's lamps to the lighting of a pass, and lowers its exposure to suit. */
void lights_add_lamps(tsr_lighting *lighting, const tsr_pass *pass);

#endif
