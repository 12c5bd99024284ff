/* From a model file to a scene. */
#ifndef BAKER_IMPORT_H
#define BAKER_IMPORT_H

#include "scene.h"

typedef enum model_format {
    FORMAT_UNKNOWN,
    FORMAT_GLTF,
    FORMAT_OBJ,
    FORMAT_PLY,
    FORMAT_STL,
    FORMAT_FBX,
    FORMAT_COLLADA,
    FORMAT_3DS,
} model_format;

void import_model(scene *model, const bake_options *options);

/* Whether the size is just what the count in a binary STL header calls for. */
bool is_binary_stl(const GString *bytes);

/* Each takes over the file's bytes. `path` leads to the files that those name. */
void import_gltf(scene *model, const char *path, GString *bytes);
void import_assimp(scene *model, const char *path, GString *bytes, model_format format);

#endif
