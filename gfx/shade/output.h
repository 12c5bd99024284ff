/* What shading gives to the merge stage: colours, laid out as grid.h says. */
#ifndef GFX_SHADE_OUTPUT_H
#define GFX_SHADE_OUTPUT_H

#include "../pass/grid.h"
#include "../pass/plan.h"

/* With four samples, a pixel may show triangles besides its first sample's. This is one batch. */
#define MOST_GATHERED_BLOCKS TSR_CELL_BLOCKS

/* A tile's colours. Opaque pixels are shaded straight into it. */
typedef struct color_buffer {
    /* A buffer for each sample, then the gathered blocks, as tsr_pixel_batch.colors has them. */
    uint32_t
        words[(TSR_FIRST_GATHERED_BLOCK + MOST_GATHERED_BLOCKS) * TSR_BLOCK_PIXELS] TSR_ALIGNED;

    /* Blocks in which each sample has its own colour. Elsewhere the first stands for all. */
    uint16_t split_blocks[TSR_CELL_BLOCKS];
    uint32_t split_count;
    bool is_split[TSR_CELL_BLOCKS]; /* Kept only while blending. */
} color_buffer;

/* Fragments of one blended draw, to be merged in this order. */
typedef struct shaded_fragments {
    tsr_alpha_mode alpha_mode;
    const tsr_covered_block *blocks;
    uint32_t block_count;
    const uint64_t *samples; /* As in a block_list. NULL: the blocks' pixels are of one sample. */

    /* 16 for each of `blocks` in turn. If flat, a block has the one colour at its offset. */
    const uint32_t *colors;
    bool is_flat;
    bool in_linear_light;
} shaded_fragments;

/* Gives every sample of a block the colours of its first. */
TSR_INLINE void copy_first_sample(color_buffer *colors, size_t block)
{
    FOR_EACH_VECTOR(lane) {
        uint32_t *first = colors->words + word_of_block(block) + lane;
        const tsr_vi color = tsr_vi_load(first);
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++)
            tsr_vi_store(first + s * BUFFER_WORDS, color);
    }
}

#endif
