/* The two that can fly the lantern. */
#ifndef BEACONS_PILOTS_H
#define BEACONS_PILOTS_H

#include <tessera/app.h>

#include "world.h"

/* Call it once a frame. `view` has the camera, which says what the pointer is over. */
command pilot_by_hand(const world *game, const tsr_app_frame *frame, const tsr_pass *view);

/* It plays behind the title. */
command pilot_by_itself(const world *game);

#endif
