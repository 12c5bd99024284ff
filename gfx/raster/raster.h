/*
 * The rasterizer. In: a tile's packets. Out: which triangles are visible where, in the forms of
 * output.h. It owns the tile's depth, the hierarchy over it, and the triangles' ids. It runs no
 * pixel shader and touches no colour.
 *
 * A raster_begin function chooses where fragments go. Each packet is then set up and drawn, and the
 * result is read back.
 */
#ifndef GFX_RASTER_RASTER_H
#define GFX_RASTER_RASTER_H

#include "../bin/pool.h"
#include "../geometry/geometry.h"
#include "../pass/tile.h"
#include "output.h"

typedef struct raster_stage raster_stage; /* One task's. */

size_t raster_stage_size(void) PER_SIMD(raster_stage_size);
void raster_begin_pass(raster_stage *raster, const stage_context *context)
    PER_SIMD(raster_begin_pass);

/* ---- Any packet ---- */

/* Whether hierarchical depth shows that nothing at or beyond `nearest` is visible in the regions.
 */
bool raster_hides(raster_stage *raster, uint32_t regions, float nearest) PER_SIMD(raster_hides);

/* Rebuilds the packet's triangles. It leaves them selected in `cluster`. */
void raster_set_up(raster_stage *raster, cluster_cursor *cluster, const bin_packet *packet)
    PER_SIMD(raster_set_up);

/* Draws what was set up, unless it is masked. */
void raster_draw(raster_stage *raster) PER_SIMD(raster_draw);

/* ---- Opaque and masked packets, into the visibility buffer ---- */

/* Starts a tile. `depth` is a buffer to start from, or NULL to clear. */
void raster_begin_opaque(raster_stage *raster, const float *depth) PER_SIMD(raster_begin_opaque);

/* The next batch of a masked packet, or NULL. Clear the discarded pixels' bits, then draw it. */
masked_blocks *raster_next_masked(raster_stage *raster) PER_SIMD(raster_next_masked);
void raster_draw_masked(raster_stage *raster, const masked_blocks *kept)
    PER_SIMD(raster_draw_masked);

id_image raster_visibility(raster_stage *raster) PER_SIMD(raster_visibility);

/* A buffer with each pixel's nearest sample. Nothing more can be drawn in the tile after this. */
const float *raster_final_depth(raster_stage *raster) PER_SIMD(raster_final_depth);

/* ---- Blended packets, a sample at a time. These end the visibility buffer's ids. ---- */

void raster_begin_ordered(raster_stage *raster, uint32_t sample) PER_SIMD(raster_begin_ordered);

/* NULL once a fragment has come out of order, or has found no room. */
ordered_list *raster_ordered(raster_stage *raster) PER_SIMD(raster_ordered);

void raster_begin_k_buffer(raster_stage *raster, uint32_t sample) PER_SIMD(raster_begin_k_buffer);

/* Layer 0 is the farthest. Past the last one that is in use, the image has no blocks. */
id_image raster_k_buffer_layer(raster_stage *raster, uint32_t layer)
    PER_SIMD(raster_k_buffer_layer);

/* If some fragments did not fit, empties the k-buffer for them and returns true. */
bool raster_next_k_buffer_round(raster_stage *raster) PER_SIMD(raster_next_k_buffer_round);

/* ---- Occlusion queries ---- */

/* Adds an image's samples to their draws' visible_samples. */
void raster_count_samples(raster_stage *raster, const id_image *image)
    PER_SIMD(raster_count_samples);

#endif
