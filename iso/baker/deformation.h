/* Skins and morph targets, whatever format they come from. */
#ifndef BAKER_DEFORMATION_H
#define BAKER_DEFORMATION_H

#include "scene.h"

/* For a mesh whose attributes are in the bind pose. The importer then fills it in. */
scene_deformation *deformation_start(scene_mesh *mesh, size_t influence_count, size_t morph_count);

void deformation_add_influence(scene_deformation *shape, size_t vertex, double joint,
                               double weight);

/* What a morph target adds to a vertex's position, and then to its normal. */
float *deformation_offsets(scene_deformation *shape, size_t vertex, size_t morph);

/* Puts the mesh in its rest pose. It keeps its deformation only if an animation can change that. */
void deformation_finish(const scene *model, scene_mesh *mesh);

#endif
