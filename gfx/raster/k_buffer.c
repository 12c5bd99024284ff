/*
 * A k-buffer, for blended triangles that come in no useful order. Each pixel keeps its k farthest
 * fragments, sorted, as a depth and an id. Each layer is then shaded as the visibility buffer is,
 * and composited. If any fragment did not fit, the triangles are drawn again for the next k, so
 * none is ever dropped.
 */
#include "k_buffer.h"

#include "depth.h"
#include "ids.h"
#include "visibility.h"

static void empty_k_buffer(raster_stage *raster)
{
    zero_bytes(raster->k_buffer.layers_used, sizeof raster->k_buffer.layers_used);
    zero_bytes(raster->k_buffer.overflowed, sizeof raster->k_buffer.overflowed);
    raster->k_buffer.any_overflowed = false;
    ids_forget(raster);
}

void raster_begin_k_buffer(raster_stage *raster, uint32_t sample, uint32_t regions, depth_slab slab)
{
    k_buffer *buffer = &raster->k_buffer;
    aim_at_opaque(raster, TO_K_BUFFER, sample, 1);
    empty_k_buffer(raster);
    buffer->has_last = false;
    buffer->slab = slab;
    buffer->regions = regions;
    buffer->block_count = list_blocks(regions, buffer->blocks);
}

TSR_INLINE tsr_vm is_in_slab(const raster_stage *raster, tsr_vf z, tsr_vi id)
{
    const depth_slab slab = raster->k_buffer.slab;
    const tsr_vf near = tsr_vf_splat(depth_at_distance(slab.near)),
                 far = tsr_vf_splat(depth_at_distance(slab.far));
    const tsr_vm between = tsr_vf_less(near, z) & tsr_vf_less(z, far);
    if (!tsr_any(tsr_vf_equal(z, near) | tsr_vf_equal(z, far)))
        return between;
    const tsr_vi key = tsr_gather(raster->triangles.keys, id);
    const tsr_vm past_near = tsr_vi_less(key, tsr_vi_splat(key_at_distance(slab.near)));
    const tsr_vm past_far = tsr_vi_less(key, tsr_vi_splat(key_at_distance(slab.far)));
    return (tsr_vf_less(near, z) | (tsr_vf_equal(z, near) & past_near)) &
           (tsr_vf_less(z, far) | (tsr_vf_equal(z, far) & ~past_far));
}

/* The lanes that are strictly in front of the opaque surface, and not composited already. */
TSR_INLINE tsr_vm still_to_blend(const raster_stage *raster, size_t word, tsr_vf z, tsr_vi id)
{
    const tsr_vf ceiling = tsr_vf_load(raster->destination.ceiling + word);
    const tsr_vm nearer = tsr_vf_less(z, ceiling), tied = tsr_vf_equal(z, ceiling);
    if (!raster->k_buffer.has_last || !tsr_any(tied))
        return nearer;
    return nearer | (tied & tsr_vi_less(tsr_vi_load(raster->k_buffer.last_key + word),
                                        tsr_gather(raster->triangles.keys, id)));
}

/* A step of insertion sort: the layer keeps the farther fragment, and the nearer one moves on. */
TSR_INLINE void exchange(raster_stage *raster, uint32_t layer, size_t word, tsr_vf *z, tsr_vi *id)
{
    float *depths = raster->k_buffer.depth[layer] + word;
    uint32_t *ids = raster->k_buffer.ids[layer] + word;
    tsr_vf held_z = tsr_vf_load(depths);
    tsr_vi held_id = tsr_vi_load(ids);

    tsr_vm behind = tsr_vf_less(held_z, *z);
    tsr_vm tied = tsr_vf_equal(held_z, *z) & tsr_vf_less(tsr_vf_splat(NO_FRAGMENT), *z);
    if (__builtin_expect(tsr_any(tied), 0)) {
        behind |= tied & submitted_earlier(raster, *id, held_id);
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

void k_buffer_sort_in(raster_stage *raster, size_t word, tsr_vi id)
{
    const uint32_t used = raster->k_buffer.layers_used[word / TSR_BLOCK_PIXELS];
    tsr_vf z[TSR_BLOCK_VECTORS];
    tsr_vi ids[TSR_BLOCK_VECTORS];
    FOR_EACH_VECTOR(lane) {
        const tsr_vf own = tsr_vf_load(raster->k_buffer.arriving + lane);
        const tsr_vm wanted =
            still_to_blend(raster, word + lane, own, id) & is_in_slab(raster, own, id);
        z[lane / TSR_LANES] = tsr_vf_select(wanted, own, tsr_vf_splat(NO_FRAGMENT));
        ids[lane / TSR_LANES] = tsr_vi_select(wanted, id, tsr_vi_splat(0));
    }
    if (!has_fragments(z))
        return;
    for (uint32_t layer = 0; layer < used; layer++) {
        FOR_EACH_VECTOR(lane)
            exchange(raster, layer, word + lane, &z[lane / TSR_LANES], &ids[lane / TSR_LANES]);
    }
    append_layer(raster, word, z, ids, has_fragments(z));
}

/* Notes where each pixel has got to. One that is finished gets a depth that nothing passes. */
static void remember_last(raster_stage *raster)
{
    k_buffer *buffer = &raster->k_buffer;
    for (uint32_t i = 0; i < buffer->block_count; i++) {
        bool unfinished = buffer->overflowed[buffer->blocks[i]];
        FOR_EACH_VECTOR(lane) {
            size_t word = word_of_block(buffer->blocks[i]) + lane;
            tsr_vf z = tsr_vf_splat(NO_FRAGMENT);
            tsr_vi key = tsr_vi_splat(0);
            if (unfinished) {
                z = tsr_vf_load(buffer->depth[K_BUFFER_LAYERS - 1] + word);
                key = tsr_gather(raster->triangles.keys,
                                 tsr_vi_load(buffer->ids[K_BUFFER_LAYERS - 1] + word));
            }
            tsr_vf_store(buffer->last_depth + word, z);
            tsr_vi_store(buffer->last_key + word, key);
        }
    }
}

id_image raster_k_buffer_layer(raster_stage *raster, uint32_t layer)
{
    const k_buffer *buffer = &raster->k_buffer;
    uint32_t count = 0;
    for (uint32_t i = 0; i < buffer->block_count; i++) {
        raster->image_blocks[count] = buffer->blocks[i];
        count += raster->k_buffer.layers_used[buffer->blocks[i]] > layer;
    }
    return (id_image){&raster->triangles, raster->k_buffer.ids + layer, 1, raster->image_blocks,
                      .block_count = count};
}

bool raster_k_buffer_overflowed(const raster_stage *raster)
{
    return raster->k_buffer.any_overflowed;
}

void raster_next_k_buffer_round(raster_stage *raster)
{
    remember_last(raster);
    empty_k_buffer(raster);
    raster->k_buffer.has_last = true;
    /* What has been composited hides whatever lies behind it, as an opaque surface does. */
    raster->destination.ceiling = raster->k_buffer.last_depth;
    raster->hierarchy.stale = raster->k_buffer.regions;
    raster->context.stats->extra_blend_passes++;
}
