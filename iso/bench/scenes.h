/* Finds a scene by its name, or in a baked model. */
#ifndef ISO_BENCH_SCENES_H
#define ISO_BENCH_SCENES_H

#include "scene.h"

/* In the order of BUILT_IN_NAMES. */
typedef enum built_in {
    SCENE_KNOT,
    SCENE_HALL,
    SCENE_OVERDRAW,
    SCENE_SLIVERS,
    SCENE_LAYERS,
    SCENE_GRADED_OVERDRAW,
    SCENE_GRADED_LAYERS,
    SCENE_SMOKE,
    SCENE_FOLIAGE,
    SCENE_FLOOR,
    SCENE_MANY_SLIVERS,
    SCENE_LINES,
    SCENE_SCAN,
    SCENE_ONE_TILE,
    SCENE_FULL_POOL,
} built_in;

#define BUILT_IN_NAMES                                                 \
    "knot hall overdraw slivers layers graded-overdraw graded-layers " \
    "smoke foliage floor many-slivers lines scan one-tile full-pool"

scene scene_built_in(built_in which);
scene scene_from_file(const void *file, size_t size);

#endif
