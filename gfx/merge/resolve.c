/*
 * The multisample resolve. Most blocks lie inside one triangle and keep a single colour for each
 * pixel, so only the split ones are averaged.
 */
#include "resolve.h"

void merge_begin_blending(merge_stage *merge)
{
    color_buffer *colors = &merge->colors;
    zero_bytes(colors->is_split, sizeof colors->is_split);
    for (uint32_t i = 0; i < colors->split_count; i++)
        colors->is_split[colors->split_blocks[i]] = true;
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
