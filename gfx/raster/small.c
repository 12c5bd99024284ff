/*
 * Draws small triangles from the flat list of blocks to visit that setup made. Most triangles touch
 * two or three blocks, so a loop for each would spend its time on mispredicted exits. One loop over
 * the whole packet has a single exit.
 */
#include "small.h"

#include "block.h"

TSR_INLINE void draw_visits(raster_stage *raster, const uint32_t *visit, const uint32_t *end,
                            size_t edges, uint32_t samples, raster_output output)
{
    const triangle_setup *setup = &raster->setup;
    for (; visit < end; visit++) {
        const uint8_t *bytes = (const uint8_t *)visit;
        const size_t triangle = bytes[1];
        const block_place place = {bytes[0], bytes[2]};
        const tsr_vi corner = broadcast_word(visit) & BLOCK_CORNER_MASK;

        tsr_vi sides[MOST_EDGES][TSR_BLOCK_VECTORS];
        TSR_UNROLL
        for (size_t i = 0; i < edges; i++) {
            tsr_vi ab = tsr_vi_splat(setup->ab[i][triangle]);
            FOR_EACH_VECTOR(lane)
                sides[i][lane / TSR_LANES] =
                    tsr_halves_dot(ab, corner | (grid_x(lane) | grid_y(lane) << 16));
        }
        triangle_depth depth = depth_of(setup, triangle, samples);
        draw_block(raster, triangle, &depth, place, sides, (const int32_t *)setup->limit + triangle,
                   TRIANGLE_SLOTS, edges, samples, output);
    }
}

TSR_INLINE void draw_samples(raster_stage *raster, const uint32_t *visit, const uint32_t *end,
                             size_t edges, raster_output output)
{
    if (raster->destination.sample_count == 1)
        draw_visits(raster, visit, end, edges, 1, output);
    else
        draw_visits(raster, visit, end, edges, MAX_SAMPLES, output);
}

void draw_small(raster_stage *raster, raster_output output, uint32_t first, uint32_t end)
{
    const uint32_t *visits = raster->setup.visits;
    if (raster->setup.edge_count == 4)
        draw_samples(raster, visits + first, visits + end, 4, output);
    else if (TSR_LANES == 1)
        draw_samples(raster, visits + first, visits + end, 3, output);
    else if (output == TO_VISIBILITY_BUFFER)
        draw_samples(raster, visits + first, visits + end, 3, TO_VISIBILITY_BUFFER);
    else if (output == TO_DEPTH)
        draw_samples(raster, visits + first, visits + end, 3, TO_DEPTH);
    else if (output == TO_MASKED_LIST)
        draw_samples(raster, visits + first, visits + end, 3, TO_MASKED_LIST);
    else if (output == TO_ORDERED_LIST)
        draw_samples(raster, visits + first, visits + end, 3, TO_ORDERED_LIST);
    else
        draw_visits(raster, visits + first, visits + end, 3, 1, TO_K_BUFFER);
}
