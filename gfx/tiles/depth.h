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

/* x repeats every four lanes, and saying so lets a block's vectors share the work. */
TSR_INLINE tsr_vf depth_in_block(const triangle_depth *depth, uint32_t sample, size_t block,
                                 size_t lane)
{
    return depth_at((plane_lanes){depth->dx, depth->dy, depth->origins[sample]}, depth->nearest,
                    tsr_vf_load(&tsr_block_x[block % 16][lane % 4]),
                    tsr_vf_load(&tsr_block_y[block / 16][lane]));
}

TSR_INLINE tsr_vm submitted_earlier(const tile_state *tile, tsr_vi id, tsr_vi other_id)
{
    return tsr_vi_less(tsr_gather(tile->keys, id), tsr_gather(tile->keys, other_id));
}

/* The nearer fragment wins, and at equal depth the one submitted first. Id 0 has key -1. */
TSR_INLINE void write_if_nearer(tile_state *tile, size_t word, tsr_vm covered, tsr_vf z, tsr_vi id,
                                bool with_ids)
{
    tsr_vf old = tsr_vf_load(tile->depth + word);
    tsr_vm wins = covered & tsr_vf_less_equal(z, old);
    tsr_vf_store(tile->depth + word, tsr_vf_select(wins, z, old));
    if (!with_ids)
        return;

    tsr_vi old_id = tsr_vi_load(tile->ids + word);
    tsr_vm tied = covered & tsr_vf_equal(z, old);
    if (__builtin_expect(tsr_any(tied), 0))
        wins &= ~tied | submitted_earlier(tile, id, old_id);
    tsr_vi_store(tile->ids + word, tsr_vi_select(wins, id, old_id));
}

#endif
