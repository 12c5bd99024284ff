/*
 * The common case of adding a block to the k-buffer, which is inlined into the loops over blocks:
 * its fragments are in front of all that the block holds, so they become a new layer.
 */
#ifndef GFX_RASTER_K_BUFFER_H
#define GFX_RASTER_K_BUFFER_H

#include "state.h"

#define NO_FRAGMENT (-1.0f) /* The depth of an empty place. */

/* The other case. The depths are in `arriving`. */
void k_buffer_sort_in(raster_stage *raster, size_t word, tsr_vi id) PER_SIMD(k_buffer_sort_in);

/* Makes these fragments the block's nearest layer or, if it has no room, leaves them for later. */
TSR_INLINE void append_layer(raster_stage *raster, size_t word, const tsr_vf z[TSR_BLOCK_VECTORS],
                             const tsr_vi ids[TSR_BLOCK_VECTORS], bool any)
{
    k_buffer *buffer = &raster->k_buffer;
    const size_t block = word / TSR_BLOCK_PIXELS, used = buffer->layers_used[block];
    if (used == K_BUFFER_LAYERS) {
        buffer->overflowed[block] |= any;
        buffer->any_overflowed |= any;
        return;
    }
    buffer->layers_used[block] = (uint8_t)(used + any);
    FOR_EACH_VECTOR(lane) {
        tsr_vf_store(buffer->depth[used] + word + lane, z[lane / TSR_LANES]);
        tsr_vi_store(buffer->ids[used] + word + lane, ids[lane / TSR_LANES]);
    }
}

/* Takes a block's fragments, which are NaN where there is none. */
TSR_INLINE void k_buffer_add(raster_stage *raster, size_t word, const tsr_vf z[TSR_BLOCK_VECTORS],
                             tsr_vi id)
{
    const size_t used = raster->k_buffer.layers_used[word / TSR_BLOCK_PIXELS];
    const float *ceilings = raster->destination.ceiling + word;
    const float *nearest = used ? raster->k_buffer.depth[used - 1] + word : ceilings;

    const tsr_vf near = tsr_vf_splat(depth_at_distance(raster->k_buffer.slab.near));
    const tsr_vf far = tsr_vf_splat(depth_at_distance(raster->k_buffer.slab.far));

    tsr_vf kept[TSR_BLOCK_VECTORS];
    tsr_vi ids[TSR_BLOCK_VECTORS];
    tsr_vm any_wanted = ~tsr_every_lane(), out_of_order = any_wanted;
    FOR_EACH_VECTOR(lane) {
        const tsr_vf own = z[lane / TSR_LANES];
        const tsr_vm wanted =
            tsr_vf_less_equal(own, tsr_vf_min(tsr_vf_load(ceilings + lane), far)) &
            tsr_vf_less_equal(near, own);
        any_wanted |= wanted;
        out_of_order |=
            wanted & (tsr_vf_less_equal(tsr_vf_min(tsr_vf_load(nearest + lane), far), own) |
                      tsr_vf_equal(own, near));
        kept[lane / TSR_LANES] = tsr_vf_select(wanted, own, tsr_vf_splat(NO_FRAGMENT));
        ids[lane / TSR_LANES] = tsr_vi_select(wanted, id, tsr_vi_splat(0));
    }
    /* A tie with a layer, the ceiling or an end of the slab takes the slow path, which has keys. */
    if (!tsr_any(out_of_order)) {
        append_layer(raster, word, kept, ids, tsr_any(any_wanted));
        return;
    }
    FOR_EACH_VECTOR(lane)
        tsr_vf_store(raster->k_buffer.arriving + lane, z[lane / TSR_LANES]);
    k_buffer_sort_in(raster, word, id);
}

#endif
