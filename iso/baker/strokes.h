/* Points and lines. */
#ifndef BAKER_STROKES_H
#define BAKER_STROKES_H

#include "scene.h"

/* Cuts them into pieces in the stored form, which share the mesh's instances. */
void strokes_cut(scene *model, scene_mesh *mesh, GPtrArray *pieces);

#endif
