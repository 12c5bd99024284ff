/* Where a finished scene lies. */
#ifndef BAKER_WRITER_EXTENT_H
#define BAKER_WRITER_EXTENT_H

#include "iso/baker/scene.h"

/* The origin and the bounds of all its instances at rest, stood upright. */
tsr_tsm_info measure_model(const scene *model);

#endif
