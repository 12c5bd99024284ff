/* The words and icons over the picture. */
#ifndef BEACONS_SIGNS_H
#define BEACONS_SIGNS_H

#include "images.h"
#include "world.h"

void signs_title(const tsr_surface *target, int best_score);

/* The score, the hearts and the beacons, and at the end how it went. */
void signs_status(const tsr_surface *target, const world *game, const images *art);

#endif
