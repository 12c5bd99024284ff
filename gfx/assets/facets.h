/* Finds the attributes of a mesh that are constant over each triangle. */
#ifndef GFX_ASSETS_FACETS_H
#define GFX_ASSETS_FACETS_H

#include <tessera/mesh.h>

/* Sets `faceted` for the normals and the colours of a mesh that has meshlets. */
void tsr_find_facets(tsr_mesh *mesh);

#endif
