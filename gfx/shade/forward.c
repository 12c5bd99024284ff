/*
 * Forward shading. It receives one triangle's blocks at a time, in the order in which they are to
 * be blended. There is no image of ids to sort, and every block is of one triangle, so the shader
 * takes its quickest path.
 */
#include "run.h"

void shade_begin_forward(shade_stage *shade, const triangle_table *triangles)
{
    begin_runs(shade, triangles->keys, shade->blended_colors); /* Each rank is an id. */
}

const shaded_fragments *shade_triangle(shade_stage *shade, uint32_t id, tsr_covered_block *blocks,
                                       uint32_t block_count)
{
    shading_run *run = &shade->run;
    while (id >= run->end) /* A run takes whole packets, so no later id lies before it. */
        next_run(shade);

    const size_t offset = (size_t)(id - run->first) * offset_step(run);
    shade->fragments = (shaded_fragments){shade->cluster->state.material->alpha_mode, blocks,
                                          .block_count = block_count};
    if (run->is_flat) {
        shade->fragments.color = shade->flat_colors[offset];
    } else {
        run->batch.planes = shade->planes + offset;
        shade_blocks(shade, blocks, block_count, NULL);
        shade->fragments.colors = shade->blended_colors;
    }
    return &shade->fragments;
}
