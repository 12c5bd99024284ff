/* The steps from an importer's mesh to the stored one. */
#ifndef BAKER_MESH_H
#define BAKER_MESH_H

#include "scene.h"

/* Call it once the materials are finished. It drops the meshes that have nothing to draw. */
void meshes_finish(scene *model);

#endif
