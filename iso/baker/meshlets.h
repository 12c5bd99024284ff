/* Dividing a mesh into meshlets. */
#ifndef BAKER_MESHLETS_H
#define BAKER_MESHLETS_H

#include "scene.h"

/* Replaces the attributes and indices with the stored form. */
void mesh_make_meshlets(scene_mesh *mesh);

#endif
