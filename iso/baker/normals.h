/* A mesh's normals. */
#ifndef BAKER_NORMALS_H
#define BAKER_NORMALS_H

#include "scene.h"

/* Makes every normal a unit vector, working out those that are missing or unusable. */
void mesh_make_normals(scene_mesh *mesh);

#endif
