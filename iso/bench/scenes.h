/* What the benchmark draws: a baked model, or a scene that it makes itself. */
#ifndef ISO_BENCH_SCENES_H
#define ISO_BENCH_SCENES_H

#include <tessera/model.h>

#include "demos/common/camera.h"

typedef struct scene {
    const tsr_draw *draws;
    uint32_t draw_count;
    camera_subject subject;
} scene;

/* In the order of BUILT_IN_NAMES. */
typedef enum built_in {
    SCENE_KNOT,
    SCENE_HALL,
    SCENE_OVERDRAW,
    SCENE_SLIVERS,
    SCENE_LAYERS,
    SCENE_GRADED_OVERDRAW,
    SCENE_GRADED_LAYERS,
} built_in;

#define BUILT_IN_NAMES "knot hall overdraw slivers layers graded-overdraw graded-layers"

scene scene_built_in(built_in which);
scene scene_from_file(const void *file, size_t size);

/* One smooth mesh of 2 x `segments` x `sides` triangles. */
scene scene_knot(uint32_t segments, uint32_t sides);

/* Up to 10,000 small textured boxes: each a draw with a material of its own, or all in one draw. */
scene scene_boxes(uint32_t count, bool one_draw);

#endif
