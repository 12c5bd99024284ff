/* What the benchmark draws: a baked model, or a scene that it makes itself. */
#ifndef ISO_BENCH_SCENE_H
#define ISO_BENCH_SCENE_H

#include "demos/common/camera.h"

typedef struct scene {
    const tsr_draw *draws;
    uint32_t draw_count;
    camera_subject subject;
    bool in_one_tile; /* The camera's whole view is shrunk into one tile, at any frame size. */
} scene;

#endif
