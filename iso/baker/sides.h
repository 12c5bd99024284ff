/* Whether the backs of faces are drawn. */
#ifndef BAKER_SIDES_H
#define BAKER_SIDES_H

#include "scene.h"

/* As asked, or as the file says, or else only if some can be seen from outside. */
void sides_choose(scene *model, bake_sides asked);

#endif
