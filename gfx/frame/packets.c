/*
 * Takes a tile's packets from its bin to the rasterizer, one by one. A packet that hierarchical
 * depth rejects is dropped here, before its vertices have been transformed again.
 */
#include "packets.h"

static void rasterize_packet(task_state *task, const bin_packet *packet)
{
    raster_set_up(task->raster, &task->cluster, packet);
    if (task->cluster.state.material->alpha_mode != TSR_ALPHA_MASK) {
        raster_draw(task->raster);
        return;
    }
    for (masked_blocks *batch; (batch = raster_next_masked(task->raster));) {
        shade_masked(task->shade, batch);
        raster_draw_masked(task->raster, batch);
    }
}

void rasterize_packets(task_state *task, const bin_pool *pool, packet_kind kind)
{
    bin_open(task->bin, pool, kind);
    for (const bin_packet *packet; (packet = bin_next(task->bin));) {
        if (!raster_hides(task->raster, packet->regions, packet->nearest)) {
            const bin_packet *next = bin_peek(task->bin);
            if (next)
                cluster_prefetch(&task->cluster, next->cluster, task->plan->pass->color.pixels);
            rasterize_packet(task, packet);
            continue;
        }
        task->stats.early_rejections += packet->triangle_count;
        /* Opaque packets come nearest first, so if the whole tile hides one it hides the rest. */
        if (kind == OPAQUE_PACKETS &&
            raster_hides(task->raster, task->tile.regions, packet->nearest))
            task->stats.early_rejections += bin_skip_batch(task->bin);
    }
}
