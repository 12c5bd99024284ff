/* Builds the planes of some triangles of one draw, and calls their shader. */
#ifndef GFX_SHADE_RUN_H
#define GFX_SHADE_RUN_H

#include "state.h"

/* `keys` are by rank. */
static inline void begin_runs(shade_stage *shade, const int32_t *keys, uint32_t *colors)
{
    shade->run.keys = keys;
    shade->run.colors = colors;
    shade->run.end = 1;
}

/* From one rank to the next, in what a block's offset points into: flat colours, or planes. */
static inline uint32_t offset_step(const shading_run *run)
{
    return run->is_flat ? 1 : run->plane_floats;
}

static inline bool is_last_run(const shading_run *run)
{
    return run->keys[run->end] == NO_KEY;
}

/* Starts where the last run ended, and goes on until its draw does, or its room for planes. */
void next_run(shade_stage *shade) PER_SIMD(next_run);

/* Shades blocks of the run. `offsets` is NULL, or as in tsr_pixel_batch. */
void shade_blocks(shade_stage *shade, tsr_covered_block *blocks, uint32_t count,
                  const uint32_t *offsets) PER_SIMD(shade_blocks);

#endif
