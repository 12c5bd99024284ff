/*
 * The shading stage. In: pixels and the triangles that they show, from the rasterizer. Out: their
 * colours. It has the geometry stage rebuild the triangles with their varyings, and runs the pixel
 * shaders. It owns the plane equations and the sampler's scratch, and tests no depth.
 */
#ifndef GFX_SHADE_SHADE_H
#define GFX_SHADE_SHADE_H

#include "../geometry/geometry.h"
#include "../pass/tile.h"
#include "../raster/output.h"
#include "output.h"

typedef struct shade_stage shade_stage; /* One task's. */

size_t shade_stage_size(void) PER_SIMD(shade_stage_size);

/* The stage moves `cluster` as it pleases. */
void shade_begin_pass(shade_stage *shade, const stage_context *context, cluster_cursor *cluster)
    PER_SIMD(shade_begin_pass);

/* The alpha test: clears the bits of discarded pixels. The packet's triangles are still selected.
 */
void shade_masked(shade_stage *shade, masked_blocks *batch) PER_SIMD(shade_masked);

/* ---- Deferred: each pixel of an image once ---- */

/* Opaque pixels. Those that show the background are left as they are. */
void shade_opaque(shade_stage *shade, const id_image *image, color_buffer *colors)
    PER_SIMD(shade_opaque);

/* Blended ones, a draw at a time. Each result lasts until the next call, and NULL ends them. */
void shade_begin_layer(shade_stage *shade, const id_image *image) PER_SIMD(shade_begin_layer);
const shaded_fragments *shade_next_of_layer(shade_stage *shade) PER_SIMD(shade_next_of_layer);

/* ---- Forward: one triangle after another ---- */

void shade_begin_forward(shade_stage *shade, const triangle_table *triangles)
    PER_SIMD(shade_begin_forward);

/* Some blocks of one blended triangle. Packets must come in the order in which they got ids. */
const shaded_fragments *shade_triangle(shade_stage *shade, uint32_t id, tsr_covered_block *blocks,
                                       uint32_t block_count) PER_SIMD(shade_triangle);

#endif
