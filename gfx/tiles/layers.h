/* Puts blended fragments into a tile's layers. layers.c has the uncommon case, and the rest. */
#ifndef GFX_TILES_LAYERS_H
#define GFX_TILES_LAYERS_H

#include "depth.h"

#define NO_FRAGMENT (-1.0f) /* The depth of an empty place. */

/* Makes these fragments the block's nearest layer or, if it has no room, leaves them for later. */
TSR_INLINE void append_layer(tile_state *tile, size_t word, const tsr_vf z[TSR_BLOCK_VECTORS],
                             const tsr_vi ids[TSR_BLOCK_VECTORS], bool any)
{
    blend_layers *layers = &tile->layers;
    const size_t block = word / TSR_BLOCK_PIXELS, used = layers->used[block];
    if (used == BLEND_LAYERS) {
        layers->overflowed[block] |= any;
        return;
    }
    layers->used[block] = (uint8_t)(used + any);
    FOR_EACH_VECTOR(lane) {
        tsr_vf_store(layers->depth[used] + word + lane, z[lane / TSR_LANES]);
        tsr_vi_store(tile->ids + first_word(used, 0) + word + lane, ids[lane / TSR_LANES]);
    }
}

/* Takes a block's fragments, which are NaN where there is none. Most come in front of the rest. */
TSR_INLINE void add_to_layers(tile_state *tile, size_t word, const tsr_vf z[TSR_BLOCK_VECTORS],
                              tsr_vi id)
{
    const size_t used = tile->layers.used[word / TSR_BLOCK_PIXELS];
    const float *ceilings = tile->ceiling + word;
    const float *nearest = used ? tile->layers.depth[used - 1] + word : ceilings;

    tsr_vf kept[TSR_BLOCK_VECTORS];
    tsr_vi ids[TSR_BLOCK_VECTORS];
    tsr_vm any_wanted = ~tsr_every_lane(), out_of_order = any_wanted;
    FOR_EACH_VECTOR(lane) {
        const tsr_vf own = z[lane / TSR_LANES];
        tsr_vm wanted = tsr_vf_less_equal(own, tsr_vf_load(ceilings + lane));
        any_wanted |= wanted;
        out_of_order |= wanted & tsr_vf_less_equal(tsr_vf_load(nearest + lane), own);
        kept[lane / TSR_LANES] = tsr_vf_select(wanted, own, tsr_vf_splat(NO_FRAGMENT));
        ids[lane / TSR_LANES] = tsr_vi_select(wanted, id, tsr_vi_splat(0));
    }
    /* A fragment at its ceiling is out of order too, since no layer is beyond that. */
    if (!tsr_any(out_of_order)) {
        append_layer(tile, word, kept, ids, tsr_any(any_wanted));
        return;
    }
    FOR_EACH_VECTOR(lane)
        tsr_vf_store(tile->layers.arriving + lane, z[lane / TSR_LANES]);
    sort_into_layers(tile, word, id);
}

#endif
