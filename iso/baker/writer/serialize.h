/* Lays a finished scene out as a .tsm file. */
#ifndef BAKER_WRITER_SERIALIZE_H
#define BAKER_WRITER_SERIALIZE_H

#include "iso/baker/scene.h"

/* It uses up the scene's arrays. */
GBytes *scene_serialize(scene *model);

#endif
