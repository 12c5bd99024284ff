/* The two conversions between a colour for each pixel and a colour for each sample. */
#ifndef GFX_MERGE_RESOLVE_H
#define GFX_MERGE_RESOLVE_H

#include "state.h"

/* Gives each sample of every block its own colour, so that it can be blended apart. */
void split_all_blocks(merge_stage *merge) PER_SIMD(split_all_blocks);

/* Leaves each pixel's mean in its first sample. */
void resolve_samples(color_buffer *colors) PER_SIMD(resolve_samples);

#endif
