/* The steps before and after shading that let four samples share their pixel's colours. */
#ifndef GFX_SHADE_MULTISAMPLE_H
#define GFX_SHADE_MULTISAMPLE_H

#include "state.h"

/* Finds the split blocks, and gathers what their later samples need shaded. Counts the blocks. */
uint32_t gather_samples(gathered_samples *gathered, const id_image *image, color_buffer *colors)
    PER_SIMD(gather_samples);

/* Once they are shaded, gives each sample of the split blocks its colour. */
void scatter_samples(const gathered_samples *gathered, color_buffer *colors)
    PER_SIMD(scatter_samples);

#endif
