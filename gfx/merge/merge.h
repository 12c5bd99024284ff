/*
 * The merge stage, or output merger. In: shaded colours, and the rasterizer's final depth. Out: the
 * tile's pixels in the caller's targets, each stored once. It owns the tile's colours, and it is
 * the only stage that touches the targets.
 */
#ifndef GFX_MERGE_MERGE_H
#define GFX_MERGE_MERGE_H

#include "../pass/tile.h"
#include "../shade/output.h"

typedef struct merge_stage merge_stage; /* One task's. */

size_t merge_stage_size(void) PER_SIMD(merge_stage_size);
void merge_begin_pass(merge_stage *merge, const stage_context *context) PER_SIMD(merge_begin_pass);

/* The tile's part of the depth target, as a buffer. */
const float *merge_load_depth(merge_stage *merge) PER_SIMD(merge_load_depth);
const uint8_t *merge_load_stencil(merge_stage *merge) PER_SIMD(merge_load_stencil);

/*
 * Gives the tile its background, except in regions that will be shaded over. It lends the buffer
 * to shade_opaque, which writes the opaque colours and lists the split blocks.
 */
color_buffer *merge_begin_colors(merge_stage *merge, uint32_t filled_regions)
    PER_SIMD(merge_begin_colors);

/* The same buffer again, as it stands. */
color_buffer *merge_colors(merge_stage *merge) PER_SIMD(merge_colors);

/* Comes after the opaque colours and before merge_blend. */
void merge_begin_blending(merge_stage *merge) PER_SIMD(merge_begin_blending);

/* Lays fragments over the tile's colours: those of `sample`, unless they name their own samples. */
void merge_blend(merge_stage *merge, uint32_t sample, const shaded_fragments *fragments)
    PER_SIMD(merge_blend);

/* Puts fragments into the tile's colours as a pipeline says. It also follows merge_begin_blending.
 */
void merge_combine(merge_stage *merge, const shaded_fragments *fragments,
                   const tsr_pipeline *pipeline) PER_SIMD(merge_combine);

/* Resolves the samples, and writes the colour target. */
void merge_store_colors(merge_stage *merge) PER_SIMD(merge_store_colors);

void merge_store_depth(merge_stage *merge, const float *depth) PER_SIMD(merge_store_depth);
void merge_store_stencil(merge_stage *merge, const uint8_t *values) PER_SIMD(merge_store_stencil);

/* Clears the targets in tiles that nothing touches. */
void merge_clear_tiles(merge_stage *merge, box tiles) PER_SIMD(merge_clear_tiles);

/* The memory that storing or clearing some tiles will write. */
memory_rows merge_target_rows(const pass_plan *plan, box tiles) PER_SIMD(merge_target_rows);

#endif
