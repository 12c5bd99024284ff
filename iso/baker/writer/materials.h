/* Materials, with their textures and images. */
#ifndef BAKER_WRITER_MATERIALS_H
#define BAKER_WRITER_MATERIALS_H

#include "layout.h"

/* Stores it, unless it is there already, and returns its index. */
uint32_t write_material(layout *file, scene_material *material);

#endif
