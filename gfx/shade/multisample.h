/* The steps before and after shading that let four samples share their pixel's colours. */
#ifndef GFX_SHADE_MULTISAMPLE_H
#define GFX_SHADE_MULTISAMPLE_H

#include "state.h"

void find_split_blocks(gathered_samples *gathered, const id_image *image, color_buffer *colors)
    PER_SIMD(find_split_blocks);

/* Gathers what the next split blocks' later samples need shaded. Returns the blocks it fills. */
uint32_t gather_samples(gathered_samples *gathered, const id_image *image,
                        const color_buffer *colors) PER_SIMD(gather_samples);

/* Once they are shaded, gives each sample of those split blocks its colour. */
void scatter_samples(const gathered_samples *gathered, color_buffer *colors)
    PER_SIMD(scatter_samples);

#endif
