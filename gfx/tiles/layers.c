/*
 * Order-independent transparency, one sample plane at a time. Each pixel keeps its farthest few
 * fragments in order. Those layers are shaded like the opaque one and composited. If any fragment
 * did not fit, the tile's blended triangles are drawn again for the next few.
 */
#include "layers.h"

void begin_layers(tile_state *tile, bool first_pass)
{
    zero_bytes(tile->layers.used, sizeof tile->layers.used);
    zero_bytes(tile->layers.overflowed, sizeof tile->layers.overflowed);
    tile->layers.has_last = !first_pass;
    forget_ids(tile);

    /* What has been composited hides whatever lies behind it, as an opaque surface does. */
    if (!first_pass) {
        tile->ceiling = tile->layers.last_depth;
        tile->stale_regions = tile->regions;
    }
}

/* The lanes that are strictly in front of the opaque surface, and not composited already. */
TSR_INLINE tsr_vm still_to_blend(const tile_state *tile, size_t word, tsr_vf z, tsr_vi id)
{
    const tsr_vf ceiling = tsr_vf_load(tile->ceiling + word);
    const tsr_vm nearer = tsr_vf_less(z, ceiling), tied = tsr_vf_equal(z, ceiling);
    if (!tile->layers.has_last || !tsr_any(tied))
        return nearer;
    return nearer | (tied & tsr_vi_less(tsr_vi_load(tile->layers.last_key + word),
                                        tsr_gather(tile->keys, id)));
}

/* Puts the fragment in hand into a layer where it belongs behind that one's, and takes that one. */
TSR_INLINE void exchange(tile_state *tile, uint32_t layer, size_t word, tsr_vf *z, tsr_vi *id)
{
    float *depths = tile->layers.depth[layer] + word;
    uint32_t *ids = tile->ids + first_word(layer, 0) + word;
    tsr_vf held_z = tsr_vf_load(depths);
    tsr_vi held_id = tsr_vi_load(ids);

    tsr_vm behind = tsr_vf_less(held_z, *z);
    tsr_vm tied = tsr_vf_equal(held_z, *z) & tsr_vf_less(tsr_vf_splat(NO_FRAGMENT), *z);
    if (__builtin_expect(tsr_any(tied), 0)) {
        behind |= tied & submitted_earlier(tile, *id, held_id);
        /* Snapping can fold a clipped triangle's pieces over each other. It still counts once. */
        tsr_vm repeated = tied & tsr_vi_equal(*id, held_id);
        *z = tsr_vf_select(repeated, tsr_vf_splat(NO_FRAGMENT), *z);
        *id = tsr_vi_select(repeated, tsr_vi_splat(0), *id);
    }

    tsr_vf_store(depths, tsr_vf_select(behind, *z, held_z));
    tsr_vi_store(ids, tsr_vi_select(behind, *id, held_id));
    *z = tsr_vf_select(behind, held_z, *z);
    *id = tsr_vi_select(behind, held_id, *id);
}

TSR_INLINE bool has_fragments(const tsr_vf z[TSR_BLOCK_VECTORS])
{
    tsr_vm any = ~tsr_every_lane();
    FOR_EACH_VECTOR(lane)
        any |= tsr_vf_less(tsr_vf_splat(NO_FRAGMENT), z[lane / TSR_LANES]);
    return tsr_any(any);
}

void sort_into_layers(tile_state *tile, size_t word, tsr_vi id)
{
    const uint32_t used = tile->layers.used[word / TSR_BLOCK_PIXELS];
    tsr_vf z[TSR_BLOCK_VECTORS];
    tsr_vi ids[TSR_BLOCK_VECTORS];
    FOR_EACH_VECTOR(lane) {
        const tsr_vf own = tsr_vf_load(tile->layers.arriving + lane);
        const tsr_vm wanted = still_to_blend(tile, word + lane, own, id);
        z[lane / TSR_LANES] = tsr_vf_select(wanted, own, tsr_vf_splat(NO_FRAGMENT));
        ids[lane / TSR_LANES] = tsr_vi_select(wanted, id, tsr_vi_splat(0));
    }
    if (!has_fragments(z))
        return;
    for (uint32_t layer = 0; layer < used; layer++) {
        FOR_EACH_VECTOR(lane)
            exchange(tile, layer, word + lane, &z[lane / TSR_LANES], &ids[lane / TSR_LANES]);
    }
    append_layer(tile, word, z, ids, has_fragments(z));
}

/* Notes where each pixel has got to. One that is finished gets a depth that nothing passes. */
static void remember_last(tile_state *tile)
{
    blend_layers *layers = &tile->layers;
    for (uint32_t i = 0; i < tile->block_count; i++) {
        bool unfinished = layers->overflowed[tile->blocks[i]];
        FOR_EACH_VECTOR(lane) {
            size_t word = first_word(0, tile->blocks[i]) + lane;
            tsr_vf z = tsr_vf_splat(NO_FRAGMENT);
            tsr_vi key = tsr_vi_splat(0);
            if (unfinished) {
                z = tsr_vf_load(layers->depth[BLEND_LAYERS - 1] + word);
                key = tsr_gather(tile->keys,
                                 tsr_vi_load(tile->ids + first_word(BLEND_LAYERS - 1, 0) + word));
            }
            tsr_vf_store(layers->last_depth + word, z);
            tsr_vi_store(layers->last_key + word, key);
        }
    }
}

bool composite_layers(tile_state *tile)
{
    bool more = false;
    for (uint32_t i = 0; i < tile->block_count; i++)
        more |= tile->layers.overflowed[tile->blocks[i]];
    if (more)
        remember_last(tile);

    for (uint32_t layer = 0; layer < BLEND_LAYERS; layer++) {
        uint16_t blocks[TSR_CELL_BLOCKS];
        uint32_t count = 0;
        for (uint32_t i = 0; i < tile->block_count; i++) {
            blocks[count] = tile->blocks[i];
            count += tile->layers.used[tile->blocks[i]] > layer;
        }
        if (!count)
            break;
        if (tile->plan->has_queries)
            count_samples(tile, layer, blocks, count);
        if (tile->plan->pass->color.pixels)
            shade_blocks(tile, layer, blocks, count);
    }
    return more;
}
