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

/* ---- Forward: lists of blocks, which are of the cursor's selected triangles ---- */

/* Builds their planes, for colours or only for the alpha test. They have their varyings. */
void shade_prepare(shade_stage *shade, bool for_colors) PER_SIMD(shade_prepare);

/* The alpha test: clears the bits of discarded pixels. */
void shade_masked(shade_stage *shade, block_list *list) PER_SIMD(shade_masked);

/* Shades as many blended blocks from place `first` as stay in the cache until they are merged. */
shaded_fragments shade_blended(shade_stage *shade, block_list *list, uint32_t first)
    PER_SIMD(shade_blended);

/* ---- Deferred: each pixel of an image once ---- */

/* Opaque pixels. Those that show the background are left as they are. */
void shade_opaque(shade_stage *shade, const id_image *image, color_buffer *colors)
    PER_SIMD(shade_opaque);

/* Blended ones, a draw at a time. Each result lasts until the next call, and NULL ends them. */
void shade_begin_layer(shade_stage *shade, const id_image *image) PER_SIMD(shade_begin_layer);
const shaded_fragments *shade_next_of_layer(shade_stage *shade) PER_SIMD(shade_next_of_layer);

#endif
