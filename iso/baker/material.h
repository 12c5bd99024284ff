/* Materials, from what an importer found to what is stored. */
#ifndef BAKER_MATERIAL_H
#define BAKER_MATERIAL_H

#include "scene.h"

/* Decides which UV sets a material's meshes store, and restates its maps in terms of those. */
void material_assign_uvs(scene_material *material);

/* Call it once the images are decoded. */
void materials_finish(scene *model);

#endif
