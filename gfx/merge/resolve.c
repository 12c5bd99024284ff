/*
 * The multisample resolve. Most blocks lie inside one triangle and keep a single colour for each
 * pixel, so only the split ones are averaged.
 */
#include "resolve.h"

void split_all_blocks(merge_stage *merge)
{
    const tile_area *tile = merge->context.tile;
    color_buffer *colors = &merge->colors;
    bool is_split[TSR_CELL_BLOCKS] = {false};
    for (uint32_t i = 0; i < colors->split_count; i++)
        is_split[colors->split_blocks[i]] = true;
    for (uint32_t i = 0; i < tile->block_count; i++) {
        if (is_split[tile->blocks[i]])
            continue;
        copy_first_sample(colors, tile->blocks[i]);
        colors->split_blocks[colors->split_count++] = tile->blocks[i];
    }
}

void resolve_samples(color_buffer *colors)
{
    for (uint32_t i = 0, count = colors->split_count; i < count; i++) {
        const size_t block = colors->split_blocks[i];
        FOR_EACH_VECTOR(lane) {
            uint32_t *words = colors->words + word_of_block(block) + lane;
            tsr_vi rb = tsr_vi_splat(0x00020002),
                   ag = rb; /* Two channels each, and the rounding. */
            TSR_UNROLL
            for (size_t s = 0; s < MAX_SAMPLES; s++) {
                tsr_vi color = tsr_vi_load(words + s * BUFFER_WORDS);
                rb += color & 0x00ff00ff;
                ag += tsr_halves_high_bytes(color);
            }
            tsr_vi_store(words, (rb >> 2 & 0x00ff00ff) | (ag << 6 & ~0x00ff00ff));
        }
    }
}
