/*
 * Draws forward: each triangle is shaded and merged in turn, whole. That is right only if one order
 * of the triangles holds at every pixel, and it is then the quickest way to blend. State that
 * depends on the order of drawing, such as a stencil, belongs on this path.
 */
#include "forward.h"

#include "packets.h"

bool draw_forward(task_state *task, const bin_pool *pool, uint32_t sample)
{
    const uint64_t rejections = task->stats.early_rejections;
    raster_begin_ordered(task->raster, sample);
    rasterize_packets(task, pool, BLENDED_PACKETS);
    ordered_list *list = raster_ordered(task->raster);
    if (!list) {
        task->stats.early_rejections = rejections; /* They will be counted again. */
        return false;
    }

    shade_begin_forward(task->shade, list->triangles);
    for (uint32_t i = 0; i < list->piece_count; i++) {
        const struct ordered_piece piece = list->pieces[i];
        merge_blend(task->merge, sample,
                    shade_triangle(task->shade, piece.id, list->blocks + piece.first_block,
                                   piece.block_count));
        task->stats.fragments_shaded += piece.fragments;
    }
    return true;
}
