/* The steps from an importer's mesh to the stored one. */
#ifndef BAKER_MESH_H
#define BAKER_MESH_H

#include "scene.h"

/* Gives every corner a vertex of its own, so that index i is i. */
void mesh_unshare(scene_mesh *mesh);

/* Makes every normal a unit vector, working out those that are missing or unusable. */
void mesh_make_normals(scene_mesh *mesh);

/* Replaces the attributes and indices with the stored form. */
void mesh_make_meshlets(scene_mesh *mesh);

#endif
