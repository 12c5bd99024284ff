/* Hierarchical depth: a bound on how far each region's samples reach. */
#ifndef GFX_RASTER_HIERARCHY_H
#define GFX_RASTER_HIERARCHY_H

#include "state.h"

/* Makes a stale region's bound tight again. */
void hierarchy_refresh(raster_stage *raster, uint32_t region) PER_SIMD(hierarchy_refresh);

/* For when the ceiling has changed altogether. */
static inline void hierarchy_forget(raster_stage *raster)
{
    for (uint32_t region = 0; region < CELL_REGIONS; region++)
        raster->hierarchy.farthest[region] = __builtin_inff();
    raster->hierarchy.stale = raster->context.tile->regions;
}

/* One bound for several regions. */
TSR_INLINE float hierarchy_farthest(const depth_hierarchy *hierarchy, uint32_t regions)
{
    tsr_vf farthest = tsr_vf_splat(-1);
    FOR_EACH_VECTOR(lane)
        farthest =
            tsr_vf_select(tsr_mask_from_bits(regions, lane),
                          tsr_vf_max(farthest, tsr_vf_load(hierarchy->farthest + lane)), farthest);
    return tsr_vf_highest(farthest);
}

#endif
