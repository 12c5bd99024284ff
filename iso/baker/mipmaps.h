/* The levels of the images that are to be stored. */
#ifndef BAKER_MIPMAPS_H
#define BAKER_MIPMAPS_H

#include "scene.h"

/* Levels with a side longer than `largest_side` are left out. */
void mipmaps_make(scene *model, uint32_t largest_side);

#endif
