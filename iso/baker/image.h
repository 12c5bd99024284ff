/* The first step after importing: from image files to texels. */
#ifndef BAKER_IMAGE_H
#define BAKER_IMAGE_H

#include "scene.h"

void images_decode(scene *model);

G_NORETURN void image_refuse_ktx2(const char *name);

#endif
