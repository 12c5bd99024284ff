/* The importer for every format but glTF. */
#ifndef BAKER_ASSIMP_ASSIMP_H
#define BAKER_ASSIMP_ASSIMP_H

#include "iso/baker/format.h"
#include "iso/baker/scene.h"

/* It takes over the file's bytes. `path` leads to the files that those name. */
void import_assimp(scene *model, const char *path, GString *bytes, model_format format);

#endif
