#ifndef GL_PRIMITIVES_WALK_H
#define GL_PRIMITIVES_WALK_H

#include "vertex.h"

/* Whether the settings ask more of such primitives than the renderer does by itself. */
bool tgl_needs_walking(tsr_primitive primitive);

/* Draws or reports a mesh's primitives. This may flush, so the mesh must not be in the batch. */
void tgl_walk(const tgl_mesh *mesh);

#endif
