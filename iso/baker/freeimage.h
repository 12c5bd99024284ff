/* DDS, PSD and EXR textures. Few models have them, so their decoder is loaded only when needed. */
#ifndef BAKER_FREEIMAGE_H
#define BAKER_FREEIMAGE_H

#include <SDL_surface.h>

#include "scene.h"

bool freeimage_is_needed(const scene_image *image);

/* Any thread. Floats are encoded to sRGB if they are colours. NULL sets the image's problem. */
SDL_Surface *freeimage_load(scene_image *image, bool is_color);

#endif
