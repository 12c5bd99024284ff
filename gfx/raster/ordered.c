/*
 * The quick way to order blended triangles. Panes and particles, once sorted by depth, mostly reach
 * every pixel from far to near. While they do, a list of each one's blocks says all that the
 * k-buffer would. Nothing is shaded until the list is complete, so giving up costs only the
 * rasterizing.
 */
#include "ordered.h"

#include "ids.h"
#include "visibility.h"

void raster_begin_ordered(raster_stage *raster, uint32_t sample)
{
    const tile_area *tile = raster->context.tile;
    order_check *ordered = &raster->ordered;
    aim_at_sample(raster, TO_ORDERED_LIST, sample);
    for (uint32_t i = 0; i < tile->block_count; i++) {
        const size_t word = word_of_block(tile->blocks[i]);
        FOR_EACH_VECTOR(lane)
            tsr_vf_store(ordered->latest + word + lane,
                         tsr_vf_load(raster->depth[sample] + word + lane));
    }
    ordered->list.triangles = &raster->triangles;
    ordered->list.piece_count = ordered->list.block_count = 0;
    ordered->failed = false;
    ids_forget(raster);
}

ordered_list *raster_ordered(raster_stage *raster)
{
    return raster->ordered.failed ? NULL : &raster->ordered.list;
}
