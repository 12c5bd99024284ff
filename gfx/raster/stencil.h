/* The stencil test and its actions. A block's 16 values are one SSE vector, on every x86-64 CPU. */
#ifndef GFX_RASTER_STENCIL_H
#define GFX_RASTER_STENCIL_H

#include <emmintrin.h>

#include "state.h"

typedef uint8_t stencil_block __attribute__((vector_size(TSR_BLOCK_PIXELS), may_alias));

/* A bit for each pixel that passes. */
TSR_INLINE uint32_t stencil_test(const tsr_stencil *stencil, const uint8_t *values)
{
    const uint32_t bits = compare_or(stencil->test, TSR_COMPARE_ALWAYS) - TSR_COMPARE_NEVER;
    const uint8_t mask = (uint8_t)~stencil->ignored_bits, reference = stencil->reference & mask;
    const stencil_block stored = *(const stencil_block *)values & mask;
    const uint32_t less = (uint32_t)_mm_movemask_epi8((__m128i)(reference < stored));
    const uint32_t equal = (uint32_t)_mm_movemask_epi8((__m128i)(reference == stored));
    return (bits & 1 ? less : 0) | (bits & 2 ? equal : 0) | (bits & 4 ? ~(less | equal) : 0);
}

TSR_INLINE stencil_block after_action(tsr_stencil_action action, stencil_block old,
                                      uint8_t reference)
{
    switch (action) {
    case TSR_STENCIL_REPLACE:
        return (stencil_block){0} + reference;
    case TSR_STENCIL_INCREMENT:
        return old - (stencil_block)(old != 255);
    case TSR_STENCIL_DECREMENT:
        return old + (stencil_block)(old != 0);
    case TSR_STENCIL_INVERT:
        return ~old;
    case TSR_STENCIL_INCREMENT_WRAP:
        return old + 1;
    case TSR_STENCIL_DECREMENT_WRAP:
        return old - 1;
    default:
        return (stencil_block){0};
    }
}

TSR_INLINE void stencil_act(const tsr_stencil *stencil, tsr_stencil_action action, uint8_t *values,
                            uint32_t pixels)
{
    if (action == TSR_STENCIL_KEEP || !pixels)
        return;
    const stencil_block places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const stencil_block bytes = (stencil_block)_mm_unpacklo_epi64(
        _mm_set1_epi8((char)pixels), _mm_set1_epi8((char)(pixels >> 8)));
    const stencil_block changed =
        (stencil_block)((bytes & places) != 0) & (uint8_t)~stencil->kept_bits;
    stencil_block *block = (stencil_block *)values;
    *block ^= (*block ^ after_action(action, *block, stencil->reference)) & changed;
}

/* The three sets of pixels share none. */
TSR_INLINE void stencil_update(const tsr_stencil *stencil, uint8_t *values, uint32_t failed,
                               uint32_t hidden, uint32_t passed)
{
    stencil_act(stencil, stencil->on_fail, values, failed);
    stencil_act(stencil, stencil->on_depth_fail, values, hidden);
    stencil_act(stencil, stencil->on_pass, values, passed);
}

#endif
