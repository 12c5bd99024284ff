/*
 * Draws deferred: all the triangles are rasterized first, and only then are the fragments that
 * count shaded. Opaque triangles go through the visibility buffer. Blended ones that cannot be
 * drawn forward go through the k-buffer, whose layers are shaded in the same way.
 */
#include "deferred.h"

#include "packets.h"

void shade_visible(task_state *task, bool is_first)
{
    if (!needs_ids(task->plan))
        return;
    const id_image visible = raster_visibility(task->raster);
    if (task->plan->has_queries)
        raster_count_samples(task->raster, &visible);
    if (task->plan->pass->color.pixels)
        shade_opaque(task->shade, &visible,
                     is_first ? merge_begin_colors(task->merge, visible.filled_regions)
                              : merge_colors(task->merge));
}

static void composite_layer(task_state *task, const id_image *layer, uint32_t sample)
{
    if (task->plan->has_queries)
        raster_count_samples(task->raster, layer);
    if (!task->plan->pass->color.pixels)
        return;
    shade_begin_layer(task->shade, layer);
    for (const shaded_fragments *fragments; (fragments = shade_next_of_layer(task->shade));)
        merge_blend(task->merge, sample, fragments);
}

/* Returns whether it has begun another round, for fragments that did not fit. */
static bool composite_round(task_state *task, uint32_t sample)
{
    for (uint32_t i = 0; i < K_BUFFER_LAYERS; i++) {
        const id_image layer = raster_k_buffer_layer(task->raster, i);
        if (!layer.block_count)
            break;
        composite_layer(task, &layer, sample);
    }
    if (!raster_k_buffer_overflowed(task->raster))
        return false;
    raster_next_k_buffer_round(task->raster);
    return true;
}

void blend_slice(task_state *task, const ordered_triangles *slice)
{
    for (uint32_t sample = 0; sample < task->plan->samples; sample++) {
        raster_begin_k_buffer(task->raster, sample, slice->regions, slice->slab);
        do
            send_ordered(task, slice);
        while (composite_round(task, sample));
    }
}

static void begin_round(task_state *task, const bin_pool *pool, depth_slab slab, uint32_t sample)
{
    raster_begin_k_buffer(task->raster, sample, task->tile.regions, slab);
    send_packets(task, pool, BLENDED_PACKETS, TO_RASTERIZE);
}

/* The first sample's first round has been rasterized. */
static void finish_rounds(task_state *task, const bin_pool *pool, depth_slab slab)
{
    for (uint32_t sample = 0; sample < task->plan->samples; sample++) {
        if (sample > 0)
            begin_round(task, pool, slab, sample);
        while (composite_round(task, sample))
            send_packets(task, pool, BLENDED_PACKETS, TO_RASTERIZE);
    }
}

void blend_packets(task_state *task, const bin_pool *pool, depth_slab slab)
{
    begin_round(task, pool, slab, 0);
    finish_rounds(task, pool, slab);
}

bool blend_if_shallow(task_state *task, const bin_pool *pool)
{
    begin_round(task, pool, WHOLE_DEPTH, 0);
    if (raster_k_buffer_overflowed(task->raster))
        return false;
    finish_rounds(task, pool, WHOLE_DEPTH);
    return true;
}
