/* The game's few pictures, which it paints itself and so needs no assets. */
#ifndef BEACONS_IMAGES_H
#define BEACONS_IMAGES_H

#include <tessera/app.h>

typedef struct images {
    const tsr_texture *paving;
    const tsr_texture *glow, *ring, *heart; /* White, with their shapes in alpha. */
} images;

images images_paint(void);

#endif
