/*
 * Tools for the library's vector code. A file that includes this is compiled once for each
 * instruction set, or only for the scalar one: sources.mk says which.
 */
#ifndef GFX_BASE_LANES_H
#define GFX_BASE_LANES_H

#include <tessera/simd.h>

#include "base.h"

/*
 * Goes after a function's declaration. It gives each compilation of the function a symbol of its
 * own, such as tsr_bin_clusters_avx2, so that a call stays within one instruction set.
 */
#define PER_SIMD(name) TSR_SIMD_SYMBOL(tsr_##name)

/*
 * Loops over 16 values, such as a block's pixels, a vector at a time. `lane` is the number of the
 * first value in this vector, so `lane / TSR_LANES` counts the vectors. Scalar code is not
 * unrolled, which would make it ten times slower to compile.
 */
#if TSR_LANES == 1
#define FOR_EACH_VECTOR(lane) for (size_t lane = 0; (lane) < 16; (lane)++)
#else
#define FOR_EACH_VECTOR(lane) \
    TSR_UNROLL                \
    for (size_t lane = 0; (lane) < 16; (lane) += TSR_LANES)
#endif

/* A word in every lane. With AVX2, GCC would take it through an integer register. */
TSR_INLINE tsr_vi broadcast_word(const void *word)
{
#if TSR_LANES == 8
    return tsr_bits_of(_mm256_broadcast_ss(word));
#else
    return tsr_vi_splat(*(const int32_t *)word);
#endif
}

TSR_INLINE void replace_lanes(void *words, tsr_vm lanes, tsr_vi values)
{
    tsr_vi_store(words, tsr_vi_select(lanes, values, tsr_vi_load(words)));
}

/* With the lanes numbered from `first`, those that are below `count`. */
TSR_INLINE tsr_vm lanes_below(uint32_t first, uint32_t count)
{
    return tsr_vi_less(tsr_lane_numbers(), tsr_vi_splat((int32_t)(count - first)));
}

#endif
