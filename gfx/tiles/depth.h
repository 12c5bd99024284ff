/* The depth test, and the rule that makes drawing order irrelevant to it. */
#ifndef GFX_TILES_DEPTH_H
#define GFX_TILES_DEPTH_H

#include "../front/triangles.h"
#include "tile.h"

/* One triangle of `setup`, in every lane. */
typedef struct triangle_depth {
    tsr_vf dx, dy, origins[MAX_SAMPLES], nearest;
    tsr_vi id;
} triangle_depth;

TSR_INLINE triangle_depth depth_of(const triangle_setup *setup, size_t triangle, uint32_t samples)
{
    triangle_depth depth;
    depth.dx = tsr_vf_splat(setup->dz_dx[triangle]);
    depth.dy = tsr_vf_splat(setup->dz_dy[triangle]);
    TSR_UNROLL
    for (uint32_t s = 0; s < samples; s++)
        depth.origins[s] = tsr_vf_splat(setup->z[s][triangle]);
    depth.nearest = tsr_vf_splat(setup->nearest[triangle]);
    depth.id = tsr_vi_splat(setup->ids[triangle]);
    return depth;
}

/* A block's first pixel in the cell. Hot loops find their addresses quicker from these. */
typedef struct block_place {
    size_t x, y;
} block_place;

TSR_INLINE block_place place_of(size_t block)
{
    return (block_place){block % 16 * 4, block / 16 * 4};
}

TSR_INLINE block_place place_in_region(size_t region, size_t index)
{
    return (block_place){region % 4 * REGION_SIZE + index % 4 * 4,
                         region / 4 * REGION_SIZE + index / 4 * 4};
}

TSR_INLINE size_t word_of(block_place place)
{
    return place.x * 4 + place.y * TSR_CELL_SIZE;
}

/* x repeats every four lanes, and saying so lets a block's vectors share the work. */
TSR_INLINE tsr_vf depth_in_block(const triangle_depth *depth, uint32_t sample, block_place place,
                                 size_t lane)
{
    const float *xs = (const float *)&tsr_block_x, *ys = (const float *)&tsr_block_y;
    return depth_at((plane_lanes){depth->dx, depth->dy, depth->origins[sample]}, depth->nearest,
                    tsr_vf_load(xs + place.x * 4 + lane % 4), tsr_vf_load(ys + place.y * 4 + lane));
}

TSR_INLINE tsr_vm submitted_earlier(const tile_state *tile, tsr_vi id, tsr_vi other_id)
{
    return tsr_vi_less(tsr_gather(tile->keys, id), tsr_gather(tile->keys, other_id));
}

/*
 * Draws a block's fragments, which are NaN where there is none. The nearer fragment wins, and at
 * equal depth the one submitted first.
 */
TSR_INLINE void write_if_nearer(tile_state *tile, size_t word, const tsr_vf z[TSR_BLOCK_VECTORS],
                                tsr_vi id, bool with_ids)
{
    tsr_vm tied[TSR_BLOCK_VECTORS], any_tied = ~tsr_every_lane();
    FOR_EACH_VECTOR(lane) {
        tsr_vf own = z[lane / TSR_LANES], old = tsr_vf_load(tile->depth + word + lane);
        uint32_t *ids = tile->ids + word + lane;
        tsr_vf_store(tile->depth + word + lane, tsr_vf_min(own, old));
        if (with_ids)
            tsr_vi_store(ids, tsr_vi_select(tsr_vf_less(own, old), id, tsr_vi_load(ids)));
        any_tied |= tied[lane / TSR_LANES] = tsr_vf_equal(own, old);
    }
    if (__builtin_expect(!with_ids || !tsr_any(any_tied), 1))
        return;

    /* Id 0 has key -1, so nothing at the far plane is drawn. */
    FOR_EACH_VECTOR(lane) {
        tsr_vi holder = tsr_vi_load(tile->ids + word + lane);
        tsr_vm wins = tied[lane / TSR_LANES] & submitted_earlier(tile, id, holder);
        tsr_vi_store(tile->ids + word + lane, tsr_vi_select(wins, id, holder));
    }
}

#endif
