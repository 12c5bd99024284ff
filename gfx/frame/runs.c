/*
 * Takes a tile's runs of draws in their order. One in which only the nearest fragment counts is
 * still drawn deferred. Any other is drawn forward: rasterized, tested, shaded and merged, a batch
 * of blocks at a time. Both ways give the same bits for the first kind.
 */
#include "runs.h"

#include "deferred.h"
#include "packets.h"

/* Clearing and reading the visibility buffer again costs more than fewer packets can save. */
#define PACKETS_WORTH_DEFERRING 4

/* The planes are built only once some fragment needs them. */
static void prepare_shading(task_state *task, bool *is_prepared)
{
    if (*is_prepared)
        return;
    cluster_transform(&task->cluster, true);
    shade_prepare(task->shade, true);
    *is_prepared = true;
}

static void draw_selection(task_state *task, const triangle_set *set, uint32_t regions,
                           bool clipped)
{
    cluster_cursor *cluster = &task->cluster;
    const tsr_pipeline *pipeline = cluster->pipeline;
    const bool has_colors = task->plan->pass->color.pixels && pipeline->kept_bits != UINT32_MAX;
    int32_t keys[TRIANGLE_SLOTS];
    cluster_select(cluster, set, keys);
    cluster_transform(cluster, false);
    const screen_triangles triangles =
        clipped ? cluster_clip(cluster, 0) : cluster_triangles(cluster);
    raster_set_up(task->raster, cluster, &triangles, keys, regions);

    bool is_prepared = false;
    for (block_list *list; (list = raster_next_in_order(task->raster));) {
        if (cluster->state.material->alpha_mode == TSR_ALPHA_MASK) {
            prepare_shading(task, &is_prepared);
            shade_masked(task->shade, list);
        }
        raster_test_in_order(task->raster, list, pipeline);
        if (cluster->draw->visible_samples)
            raster_count_listed(task->raster, list, cluster->draw);
        for (uint32_t done = 0; has_colors && done < list->count;) {
            prepare_shading(task, &is_prepared);
            const shaded_fragments fragments = shade_blended(task->shade, list, done);
            merge_combine(task->merge, &fragments, pipeline);
            done += fragments.block_count;
        }
    }
}

/* All that one cluster has in the tile. Each clipped triangle came in a packet of its own. */
typedef struct cluster_packets {
    triangle_set whole, clipped;
    uint32_t regions;
    float nearest;
} cluster_packets;

static cluster_packets read_cluster(bin_stage *bin, const bin_packet *packet)
{
    cluster_packets all = {.nearest = packet->nearest};
    for (;; packet = bin_next(bin)) {
        triangle_set *set = packet->clipped ? &all.clipped : &all.whole;
        set->words[0] |= packet->triangles.words[0];
        set->words[1] |= packet->triangles.words[1];
        all.regions |= packet->regions;
        const bin_packet *next = bin_peek(bin, 0);
        if (!next || next->cluster != packet->cluster)
            return all;
    }
}

static void draw_cluster(task_state *task, cluster_packets all)
{
    for (uint32_t word = 0; word < 2; word++) {
        for (uint64_t bits = all.clipped.words[word]; bits; bits &= bits - 1) {
            triangle_set own = {{0}}, before = {{all.whole.words[0]}};
            own.words[word] = bits & -bits;
            before.words[word] = all.whole.words[word] & (own.words[word] - 1);
            if (!set_is_empty(before))
                draw_selection(task, &before, all.regions, false);
            draw_selection(task, &own, all.regions, true);
            all.whole = set_subtract(all.whole, before);
        }
    }
    if (!set_is_empty(all.whole))
        draw_selection(task, &all.whole, all.regions, false);
}

static void draw_in_order(task_state *task)
{
    for (const bin_packet *packet; (packet = bin_next(task->bin));) {
        cluster_seek(&task->cluster, packet->cluster);
        const cluster_packets all = read_cluster(task->bin, packet);
        raster_begin_draw(task->raster, task->cluster.pipeline);
        if (!raster_hides(task->raster, all.regions, all.nearest))
            draw_cluster(task, all);
        raster_end_draw(task->raster, task->cluster.pipeline);
    }
}

void draw_runs(task_state *task, const bin_pool *pool)
{
    const bool has_colors = task->plan->pass->color.pixels;
    bool is_first = true;
    bin_open(task->bin, pool, PACKETS_BY_RUN);
    for (binned_run run; (run = bin_next_run(task->bin)).packet_count; is_first = false) {
        const bool defers = task->plan->samples == 1 && run.packet_count >= PACKETS_WORTH_DEFERRING;
        const run_kind kind = is_first || defers ? run.kind : RUN_IN_ORDER;
        raster_begin_run(task->raster, kind, is_first);
        if (kind != RUN_IN_ORDER) {
            bin_sort_run(task->bin);
            send_opened(task, PACKETS_BY_RUN, TO_RASTERIZE);
            shade_visible(task, is_first);
            continue;
        }
        if (has_colors && is_first)
            merge_begin_colors(task->merge, 0);
        if (has_colors)
            merge_begin_blending(task->merge);
        draw_in_order(task);
    }
    if (has_colors && is_first)
        merge_begin_colors(task->merge, 0);
}
