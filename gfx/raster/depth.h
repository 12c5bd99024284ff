/*
 * A triangle's depth in a block, and the depth test. The nearer fragment wins, and at equal depth
 * the one with the lower key. So the order in which triangles are drawn cannot change the result.
 * These are inlined into the loops over blocks.
 */
#ifndef GFX_RASTER_DEPTH_H
#define GFX_RASTER_DEPTH_H

#include "../geometry/triangles.h"
#include "state.h"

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
    depth.id = broadcast_word(&setup->ids[triangle]);
    return depth;
}

/* x repeats every four lanes, and saying so lets a block's vectors share the work. */
TSR_INLINE tsr_vf depth_in_block(const triangle_depth *depth, uint32_t sample, block_place place,
                                 size_t lane)
{
    const float *xs = (const float *)&tsr_block_x, *ys = (const float *)&tsr_block_y;
    return depth_at((plane_lanes){depth->dx, depth->dy, depth->origins[sample]}, depth->nearest,
                    tsr_vf_load(xs + place.x * 4 + lane % 4), tsr_vf_load(ys + place.y * 4 + lane));
}

TSR_INLINE tsr_vm submitted_earlier(const raster_stage *raster, tsr_vi id, tsr_vi other_id)
{
    return tsr_vi_less(tsr_gather(raster->triangles.keys, id),
                       tsr_gather(raster->triangles.keys, other_id));
}

/*
 * Draws a block's fragments, which are NaN where there is none. Ties are rare, so they are settled
 * apart, and only they need the keys.
 */
TSR_INLINE void write_if_nearer(raster_stage *raster, uint32_t sample, size_t word,
                                const tsr_vf z[TSR_BLOCK_VECTORS], tsr_vi id, bool with_ids)
{
    float *depths = raster->depth[sample] + word;
    __asm__("" : "+r"(depths)); /* So that all four addresses come from this one register. */
    uint32_t *ids = (uint32_t *)((char *)depths + offsetof(raster_stage, visibility) -
                                 offsetof(raster_stage, depth));

    tsr_vm tied[TSR_BLOCK_VECTORS], any_tied = ~tsr_every_lane();
    FOR_EACH_VECTOR(lane) {
        const tsr_vf own = z[lane / TSR_LANES], old = tsr_vf_load(depths + lane);
        tsr_vf_store(depths + lane, tsr_vf_min(own, old));
        if (with_ids)
            replace_lanes(ids + lane, tsr_vf_less(own, old), id);
        any_tied |= tied[lane / TSR_LANES] = tsr_vf_equal(own, old);
    }
    if (__builtin_expect(!with_ids || !tsr_any(any_tied), 1))
        return;

    /* The background's key is -1, as if it came first. So usually nothing at depth 1 is drawn. */
    FOR_EACH_VECTOR(lane) {
        const tsr_vm is_earlier = submitted_earlier(raster, id, tsr_vi_load(ids + lane));
        replace_lanes(
            ids + lane,
            tied[lane / TSR_LANES] & (raster->last_wins ? (tsr_vm)~is_earlier : is_earlier), id);
    }
}

#endif
