/* One triangle in one 4x4 block: the innermost step of rasterizing. */
#ifndef GFX_TILES_BLOCK_H
#define GFX_TILES_BLOCK_H

#include "layers.h"
#include "stack.h"

/* What happens to covered samples. It is a constant in each copy of the loops. */
typedef enum raster_output {
    WRITE_DEPTH,
    WRITE_DEPTH_AND_IDS,
    LIST_CANDIDATES, /* For a mask to judge. */
    ADD_TO_LAYERS,
    ADD_TO_STACK,
} raster_output;

TSR_INLINE bool writes_depth(raster_output output)
{
    return output == WRITE_DEPTH || output == WRITE_DEPTH_AND_IDS;
}

/* Keeps the samples that are in front of what the block holds, for the mask to judge. */
TSR_INLINE void list_candidate(tile_state *tile, size_t triangle, size_t word,
                               tsr_vf z[MAX_SAMPLES][TSR_BLOCK_VECTORS], uint32_t samples)
{
    block_candidate *candidate = &tile->candidates[tile->candidate_count];
    candidate->triangle = (uint16_t)triangle;
    candidate->block = (uint16_t)(word / TSR_BLOCK_PIXELS);
    uint32_t any_passed = 0;
    TSR_UNROLL
    for (uint32_t s = 0; s < samples; s++) {
        const float *depth = tile->depth + first_word(s, 0) + word;
        uint32_t passed = 0;
        FOR_EACH_VECTOR(lane)
            passed |=
                tsr_mask_bits(tsr_vf_less_equal(z[s][lane / TSR_LANES], tsr_vf_load(depth + lane)))
                << lane;
        candidate->pixels[s] = (uint16_t)passed;
        any_passed |= passed;
    }
    tile->candidate_count += any_passed != 0;
    if (__builtin_expect(tile->candidate_count == MOST_CANDIDATES, 0))
        flush_masked(tile);
}

/*
 * A sample is covered where sides >= limits on all three edges. With no sides, all are covered.
 * The limits lie `stride` apart, by sample and then edge. Only ADD_TO_STACK needs a `stack`.
 */
TSR_INLINE void draw_block(tile_state *tile, stack_writer *stack, size_t triangle,
                           const triangle_depth *depth, block_place place,
                           tsr_vi sides[3][TSR_BLOCK_VECTORS], const int32_t *limits, size_t stride,
                           uint32_t samples, raster_output output)
{
    const size_t word = word_of(place);
    tsr_vf z[MAX_SAMPLES][TSR_BLOCK_VECTORS];
    TSR_UNROLL
    for (uint32_t s = 0; s < samples; s++) {
        tsr_vi own_limits[3];
        TSR_UNROLL
        for (size_t i = 0; i < 3; i++)
            own_limits[i] = tsr_vi_splat(sides ? limits[(3 * s + i) * stride] : 0);
        FOR_EACH_VECTOR(lane) {
            tsr_vm covered = tsr_every_lane();
            if (sides) {
                TSR_UNROLL
                for (int i = 0; i < 3; i++)
                    covered &= tsr_vi_less_equal(own_limits[i], sides[i][lane / TSR_LANES]);
            }
            z[s][lane / TSR_LANES] =
                tsr_vf_else_nan(covered, depth_in_block(depth, s, place, lane));
        }
        if (writes_depth(output))
            write_if_nearer(tile, first_word(s, 0) + word, z[s], depth->id,
                            output == WRITE_DEPTH_AND_IDS);
    }
    if (output == LIST_CANDIDATES)
        list_candidate(tile, triangle, word, z, samples);
    if (output == ADD_TO_LAYERS)
        add_to_layers(tile, word, z[0], depth->id);
    if (output == ADD_TO_STACK)
        add_to_stack(tile, stack, word, z[0]);
}

#endif
