/* Builds a procedural scene, one draw at a time. One draft is open at a time. */
#ifndef ISO_BENCH_DRAFT_H
#define ISO_BENCH_DRAFT_H

#include "demos/common/shapes.h"
#include "scene.h"

typedef struct draft {
    shape_builder *shapes; /* The next draw's. */
    tsr_draw *draws;
    tsr_material *materials;
    uint32_t count;
} draft;

static const tsr_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

draft draft_begin(uint32_t most_draws);

/* Where the shapes that follow go. */
void draft_move(draft *list, tsr_vec3 position, tsr_vec3 axis, float degrees);

/* Turns the shapes so far into the next draw, which the caller may still change. */
tsr_draw *draft_add(draft *list, tsr_material material);

scene draft_finish(const draft *list, tsr_vec3 eye, tsr_vec3 target);

/* With the eye on the +Z axis, this far from the origin. */
#define HEAD_ON_DISTANCE 3.0f
scene draft_finish_head_on(const draft *list);

#endif
