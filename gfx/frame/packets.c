/*
 * Turns a tile's packets back into triangles. A packet that hierarchical depth rejects is dropped
 * before its vertices are transformed again. Long thin triangles, lines and small instances give
 * packets of only a few, so such packets wait until there are enough of one draw to fill the
 * vectors.
 */
#include "packets.h"

typedef struct sparse_packets {
    int32_t keys[2 * GATHERED_TRIANGLES];
    uint32_t count, regions;
} sparse_packets;

/* Other triangles do not wait, because they may hide what follows. The draw is the cursor's. */
static bool is_sparse(const cluster_cursor *cluster, const bin_packet *packet)
{
    const bool is_small_instance = packet->small && cluster->draw_plan->clusters_per_instance == 1;
    return (packet->thin || is_small_instance) && packet->triangle_count <= SPARSE_TRIANGLES &&
           !packet->clipped;
}

/* The planes are built only once some fragment has passed the depth test. */
static void draw_masked(task_state *task)
{
    block_list *list = raster_next_masked(task->raster);
    if (!list)
        return;
    cluster_transform(&task->cluster, true);
    shade_prepare(task->shade, false);
    for (; list; list = raster_next_masked(task->raster)) {
        shade_masked(task->shade, list);
        raster_draw_masked(task->raster, list);
    }
}

static void send_selection(task_state *task, const int32_t *keys, uint32_t regions, bool clipped,
                           triangle_use use)
{
    cluster_cursor *cluster = &task->cluster;
    cluster_transform(cluster, false);
    const screen_triangles triangles =
        clipped ? cluster_clip(cluster, 0) : cluster_triangles(cluster);
    if (use == TO_ORDER) {
        order_add(task->order, triangles, keys);
        return;
    }
    raster_set_up(task->raster, cluster, &triangles, keys, regions);
    if (cluster->state.material->alpha_mode == TSR_ALPHA_MASK)
        draw_masked(task);
    else
        raster_draw(task->raster);
}

static void send_sparse(task_state *task, sparse_packets *sparse, triangle_use use)
{
    for (uint32_t done = 0; done < sparse->count; done += task->cluster.selected_count) {
        cluster_seek(&task->cluster, cluster_of(sparse->keys[done]));
        cluster_gather(&task->cluster, sparse->keys + done, sparse->count - done);
        send_selection(task, sparse->keys + done, sparse->regions, false, use);
    }
    sparse->count = sparse->regions = 0;
}

static void add_sparse(task_state *task, sparse_packets *sparse, const bin_packet *packet,
                       triangle_use use)
{
    if (sparse->count + packet->triangle_count > GATHERED_TRIANGLES)
        send_sparse(task, sparse, use);
    cluster_prefetch_instance(&task->cluster, packet->cluster);
    sparse->regions |= packet->regions;
    sparse->count +=
        set_list(packet->triangles, first_key_of(packet->cluster), sparse->keys + sparse->count);
}

static void send_packet(task_state *task, sparse_packets *sparse, const bin_packet *packet,
                        triangle_use use)
{
    /* Packets of another draw could not share a vector with those that wait. */
    if (!is_of_draw(&task->cluster, packet->cluster)) {
        send_sparse(task, sparse, use);
        cluster_seek(&task->cluster, packet->cluster);
    }
    if (is_sparse(&task->cluster, packet)) {
        add_sparse(task, sparse, packet, use);
        return;
    }
    int32_t keys[TRIANGLE_SLOTS];
    cluster_seek(&task->cluster, packet->cluster);
    const bin_packet *next = bin_peek(task->bin, 0), *later = bin_peek(task->bin, 3);
    if (later)
        cluster_prefetch_instance(&task->cluster, later->cluster);
    if (next && !is_sparse(&task->cluster, next))
        cluster_prefetch(&task->cluster, next->cluster, task->plan->pass->color.pixels);
    cluster_select(&task->cluster, &packet->triangles, keys);
    send_selection(task, keys, packet->regions, packet->clipped, use);
}

void send_opened(task_state *task, packet_kind kind, triangle_use use)
{
    sparse_packets sparse = {0};
    for (const bin_packet *packet; (packet = bin_next(task->bin));) {
        if (!raster_hides(task->raster, packet->regions, packet->nearest)) {
            send_packet(task, &sparse, packet, use);
            continue;
        }
        task->stats.early_rejections += packet->triangle_count;
        /* Opaque packets come nearest first, so if the whole tile hides one it hides the rest. */
        if (kind != BLENDED_PACKETS &&
            raster_hides(task->raster, task->tile.regions, packet->nearest))
            task->stats.early_rejections += bin_skip_batch(task->bin);
    }
    send_sparse(task, &sparse, use);
}

void send_ordered(task_state *task, const ordered_triangles *triangles)
{
    for (uint32_t first = 0; first < triangles->count; first += task->cluster.selected_count) {
        /* A clipped triangle goes alone. */
        const uint8_t *flags = triangles->flags + first;
        const uint32_t most = MIN(triangles->count - first, 2 * GATHERED_TRIANGLES);
        uint32_t count = 1;
        while (count < most && !((flags[0] | flags[count]) & IS_CLIPPED))
            count++;
        cluster_seek(&task->cluster, cluster_of(triangles->keys[first]));
        cluster_select_keys(&task->cluster, triangles->keys + first, count);
        send_selection(task, triangles->keys + first, triangles->regions, flags[0] & IS_CLIPPED,
                       TO_RASTERIZE);
    }
}
