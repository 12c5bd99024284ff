/*
 * The rasterizer. In: triangles on the screen. Out: which of them are visible where, in the forms
 * of output.h. It owns the tile's depth, the hierarchy over it, and the triangles' ids. It runs no
 * shader and touches no colour.
 *
 * A raster_begin function chooses where fragments go. Triangles are then set up and drawn, a
 * selection at a time, and the result is read back.
 */
#ifndef GFX_RASTER_RASTER_H
#define GFX_RASTER_RASTER_H

#include "../geometry/geometry.h"
#include "../order/slab.h"
#include "../pass/tile.h"
#include "output.h"

typedef struct raster_stage raster_stage; /* One task's. */

size_t raster_stage_size(void) PER_SIMD(raster_stage_size);
void raster_begin_pass(raster_stage *raster, const stage_context *context)
    PER_SIMD(raster_begin_pass);

/* ---- Any triangles ---- */

/* Whether hierarchical depth shows that nothing at or beyond `nearest` is visible in the regions.
 */
bool raster_hides(raster_stage *raster, uint32_t regions, float nearest) PER_SIMD(raster_hides);

/* `triangles` and `keys` are those of the cursor's selection, and lie in `regions`. */
void raster_set_up(raster_stage *raster, const cluster_cursor *cluster,
                   const screen_triangles *triangles, const int32_t *keys, uint32_t regions)
    PER_SIMD(raster_set_up);

/* Draws what was set up into the visibility buffer or the k-buffer, unless it is masked. */
void raster_draw(raster_stage *raster) PER_SIMD(raster_draw);

/* ---- Opaque and masked triangles, into the visibility buffer ---- */

/* Starts a tile. `depth` is a buffer to start from, or NULL to clear. */
void raster_begin_opaque(raster_stage *raster, const float *depth) PER_SIMD(raster_begin_opaque);

/* The next batch of masked blocks, or NULL. Clear the discarded pixels' bits, then draw it. */
block_list *raster_next_masked(raster_stage *raster) PER_SIMD(raster_next_masked);
void raster_draw_masked(raster_stage *raster, const block_list *kept) PER_SIMD(raster_draw_masked);

id_image raster_visibility(raster_stage *raster) PER_SIMD(raster_visibility);

/* A buffer with each pixel's nearest sample. Nothing more can be drawn in the tile after this. */
const float *raster_final_depth(raster_stage *raster) PER_SIMD(raster_final_depth);

/* ---- A pass whose order counts ---- */

/* Comes with raster_begin_opaque. `values` is a buffer to start from, or NULL to clear. */
void raster_begin_stencil(raster_stage *raster, const uint8_t *values)
    PER_SIMD(raster_begin_stencil);
const uint8_t *raster_final_stencil(const raster_stage *raster) PER_SIMD(raster_final_stencil);

/* With four samples, only the tile's first run may be of another kind than RUN_IN_ORDER. */
void raster_begin_run(raster_stage *raster, run_kind kind, bool is_first)
    PER_SIMD(raster_begin_run);

/* In a RUN_IN_ORDER, these go round each draw. */
void raster_begin_draw(raster_stage *raster, const tsr_pipeline *pipeline)
    PER_SIMD(raster_begin_draw);
void raster_end_draw(raster_stage *raster, const tsr_pipeline *pipeline) PER_SIMD(raster_end_draw);

/* The next blocks that the set-up triangles cover, in their order, or NULL. */
block_list *raster_next_in_order(raster_stage *raster) PER_SIMD(raster_next_in_order);

/* Takes the list through the stencil and depth tests and their writes. What fails leaves it. */
void raster_test_in_order(raster_stage *raster, block_list *list, const tsr_pipeline *pipeline)
    PER_SIMD(raster_test_in_order);

/* ---- Blended triangles, which write no depth. These end the visibility buffer's ids. ---- */

/* Comes once, between the opaque triangles and the blended ones. */
void raster_end_opaque(raster_stage *raster) PER_SIMD(raster_end_opaque);

void raster_begin_lists(raster_stage *raster) PER_SIMD(raster_begin_lists);

/*
 * Lists the visible blocks of the selected triangles up to number `end`, from where the last call
 * ended. NULL: two of them cover one sample, so they need an order.
 */
block_list *raster_list_group(raster_stage *raster, uint32_t end) PER_SIMD(raster_list_group);

/* For one sample's fragments in some regions and one slab of depth. */
void raster_begin_k_buffer(raster_stage *raster, uint32_t sample, uint32_t regions, depth_slab slab)
    PER_SIMD(raster_begin_k_buffer);

bool raster_k_buffer_overflowed(const raster_stage *raster) PER_SIMD(raster_k_buffer_overflowed);

/* Layer 0 is the farthest. Past the last one that is in use, the image has no blocks. */
id_image raster_k_buffer_layer(raster_stage *raster, uint32_t layer)
    PER_SIMD(raster_k_buffer_layer);

/* Empties a k-buffer that has overflowed, for the fragments that did not fit. */
void raster_next_k_buffer_round(raster_stage *raster) PER_SIMD(raster_next_k_buffer_round);

/* ---- Occlusion queries ---- */

/* Adds an image's samples to their draws' visible_samples. */
void raster_count_samples(raster_stage *raster, const id_image *image)
    PER_SIMD(raster_count_samples);

/* The same for a list. */
void raster_count_listed(const raster_stage *raster, const block_list *list, const tsr_draw *draw)
    PER_SIMD(raster_count_listed);

#endif
