/* The picture of the world. */
#ifndef BEACONS_SCENE_H
#define BEACONS_SCENE_H

#include <tessera/app.h>

#include "world.h"

typedef struct viewpoint {
    tsr_vec3 eye, target;
} viewpoint;

/* A pass with the frame's target and this camera, and nothing to draw yet. */
tsr_pass scene_view(const tsr_app_frame *frame, viewpoint camera);

void scene_draw(const tsr_app_frame *frame, const world *game, viewpoint camera);

#endif
