/* From a model file to a scene. */
#ifndef BAKER_IMPORT_H
#define BAKER_IMPORT_H

#include "scene.h"

void import_model(scene *model, const bake_options *options);

#endif
