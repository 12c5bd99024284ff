/* The importer for glTF and GLB. gltf.h describes its parts. */
#ifndef BAKER_GLTF_IMPORTER_H
#define BAKER_GLTF_IMPORTER_H

#include "iso/baker/scene.h"

/* It takes over the file's bytes. `path` leads to the files that those name. */
void import_gltf(scene *model, const char *path, GString *bytes);

#endif
