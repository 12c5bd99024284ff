/*
 * One triangle in one 4x4 block: the innermost step, which small.c and large.c both inline. Their
 * `edges`, `samples` and `output` are constants in the common copies of a loop, where every test of
 * them here costs nothing.
 */
#ifndef GFX_RASTER_BLOCK_H
#define GFX_RASTER_BLOCK_H

#include "depth.h"
#include "k_buffer.h"

/* A narrow vector's block is long enough already. Four samples of it would only fill the kernel. */
#if TSR_LANES >= 8
#define UNROLL_SAMPLES TSR_UNROLL
#else
#define UNROLL_SAMPLES
#endif

/* Lists the samples that pass the depth test. A mask's ties are settled when it writes. */
TSR_INLINE void list_block(raster_stage *raster, size_t triangle, size_t word,
                           tsr_vf z[MAX_SAMPLES][TSR_BLOCK_VECTORS], uint32_t samples,
                           raster_output output)
{
    uint64_t by_sample = 0;
    uint32_t pixels = 0;
    UNROLL_SAMPLES
    for (uint32_t s = 0; s < samples; s++) {
        uint32_t passed = 0;
        FOR_EACH_VECTOR(lane) {
            const tsr_vf own = z[s][lane / TSR_LANES];
            const tsr_vf old = output == TO_ORDERED_LIST
                                   ? tsr_vf_splat(FAR_DEPTH)
                                   : tsr_vf_load(raster->depth[s] + word + lane);
            passed |= tsr_mask_bits(output == TO_MASKED_LIST ? tsr_vf_less_equal(own, old)
                                                             : tsr_vf_less(own, old))
                      << lane;
        }
        by_sample |= (uint64_t)passed << 16 * s;
        pixels |= passed;
    }
    block_list *list = &raster->list;
    const uint32_t count = list->count;
    list->blocks[count] = (tsr_covered_block){(uint16_t)(word / TSR_BLOCK_PIXELS), (uint16_t)pixels,
                                              (uint32_t)triangle * raster->setup.offset_step};
    if (output != TO_BLENDED_LIST)
        list->triangles[count] = (uint8_t)triangle;
    else
        list->fragments += count_bits(pixels);
    if (samples > 1)
        list->samples[count] = by_sample;
    list->count = count + (pixels != 0);
}

/*
 * A sample is covered where sides >= limits on every edge. With no edges, all are covered.
 * The limits lie `stride` apart, by sample and then edge.
 */
TSR_INLINE void draw_block(raster_stage *raster, size_t triangle, const triangle_depth *depth,
                           block_place place, tsr_vi sides[MOST_EDGES][TSR_BLOCK_VECTORS],
                           const int32_t *limits, size_t stride, size_t edges, uint32_t samples,
                           raster_output output)
{
    const size_t word = word_of_place(place);
    tsr_vf z[MAX_SAMPLES][TSR_BLOCK_VECTORS];
    UNROLL_SAMPLES
    for (uint32_t s = 0; s < samples; s++) {
        tsr_vi own_limits[MOST_EDGES];
        TSR_UNROLL
        for (size_t i = 0; i < edges; i++)
            own_limits[i] = tsr_vi_splat(limits[(MOST_EDGES * s + i) * stride]);
        FOR_EACH_VECTOR(lane) {
            tsr_vm covered = tsr_every_lane();
            TSR_UNROLL
            for (size_t i = 0; i < edges; i++)
                covered &= tsr_vi_less_equal(own_limits[i], sides[i][lane / TSR_LANES]);
            /* An ordered list is tested later, so here all of it passes, at depth 0. */
            z[s][lane / TSR_LANES] = tsr_vf_else_nan(
                covered, output == TO_ORDERED_LIST ? tsr_vf_splat(0)
                                                   : depth_in_block(depth, s, place, lane));
        }
        if (writes_depth(output))
            write_if_nearer(raster, s, word, z[s], depth->id, output == TO_VISIBILITY_BUFFER);
    }
    if (output == TO_MASKED_LIST || output == TO_BLENDED_LIST || output == TO_ORDERED_LIST)
        list_block(raster, triangle, word, z, samples, output);
    if (samples == 1 && output == TO_K_BUFFER)
        k_buffer_add(raster, word, z[0], depth->id);
}

#endif
