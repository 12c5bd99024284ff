/*
 * A region that one triangle fills is kept as that triangle's id and depth plane, which is its
 * cover. A nearer triangle that fills the region replaces the cover in a few instructions. The
 * region's 256 pixels are written only when something smaller arrives, and often never.
 */
#include "covers.h"

#include "depth.h"

void covers_clear(raster_stage *raster)
{
    region_covers *covers = &raster->covers;
    for (uint32_t region = 0; region < CELL_REGIONS; region++) {
        raster->hierarchy.farthest[region] = covers->nearest[region] = FAR_DEPTH;
        covers->ids[region] = 0;
    }
    raster->hierarchy.stale = 0;
    covers->regions = raster->context.tile->regions;
    covers->filled = 0;
}

static void write_cover_depth(float *buffer, uint32_t region, const region_covers *covers,
                              uint32_t sample)
{
    const triangle_depth depth = {tsr_vf_splat(covers->dz_dx[region]),
                                  tsr_vf_splat(covers->dz_dy[region]),
                                  {tsr_vf_splat(covers->z[sample][region])},
                                  tsr_vf_splat(covers->nearest[region]),
                                  tsr_vi_splat(0)};
    for (size_t index = 0; index < REGION_BLOCKS; index++) {
        const block_place place = place_in_region(region, index);
        FOR_EACH_VECTOR(lane)
            tsr_vf_store(buffer + word_of_place(place) + lane,
                         depth_in_block(&depth, 0, place, lane));
    }
}

void covers_expand(raster_stage *raster, uint32_t regions)
{
    const pass_plan *plan = raster->context.plan;
    region_covers *covers = &raster->covers;
    for (uint32_t bits = regions & covers->regions; bits; bits &= bits - 1) {
        const uint32_t region = (uint32_t)__builtin_ctz(bits), id = covers->ids[region];
        for (uint32_t sample = 0; sample < plan->samples; sample++) {
            if (id)
                write_cover_depth(raster->depth[sample], region, covers, sample);
            else
                fill_region(raster->depth[sample], region, FAR_DEPTH_BITS);
            if (raster->destination.output == TO_VISIBILITY_BUFFER)
                fill_region(raster->visibility[sample], region, id);
        }
    }
    covers->regions &= ~regions;
}
