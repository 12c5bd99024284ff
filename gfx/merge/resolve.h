/* The two conversions between a colour for each pixel and a colour for each sample. */
#ifndef GFX_MERGE_RESOLVE_H
#define GFX_MERGE_RESOLVE_H

#include "state.h"

/* Gives each sample of a block its own colour, so that it can be blended apart. */
TSR_INLINE void split_block(color_buffer *colors, uint16_t block)
{
    if (colors->is_split[block])
        return;
    copy_first_sample(colors, block);
    colors->is_split[block] = true;
    colors->split_blocks[colors->split_count++] = block;
}

/* Leaves each pixel's mean in its first sample. */
void resolve_samples(color_buffer *colors) PER_SIMD(resolve_samples);

#endif
