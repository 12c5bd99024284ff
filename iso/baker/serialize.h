/* The last step: a finished scene as the bytes of a .tsm file. */
#ifndef BAKER_SERIALIZE_H
#define BAKER_SERIALIZE_H

#include "scene.h"

GBytes *scene_serialize(scene *model);

#endif
