#include "tasks.h"

#include "../rounding.h"

static tile_state *enter_slot(const pass_work *work, uint32_t slot)
{
    tile_state *tile = &work->slots[slot];
    tile->plan = work->plan;
    tile->regions = 0;
    tile->stacking = false;
    tile->own_pool.bins = tile->own_bins;
    tile->own_pool.packets = tile->own_packets;
    tile->own_pool.capacity = PRIVATE_PACKETS;
    tile->own_pool.is_private = true;
    cluster_begin(&tile->cluster, work->plan);
    return tile;
}

static uint32_t claim(pass_work *work, uint32_t count)
{
    return atomic_fetch_add_explicit(&work->next, count, memory_order_relaxed);
}

static void run_geometry(void *argument, uint32_t slot)
{
    const uint32_t saved = fix_rounding();
    pass_work *work = argument;
    const pass_plan *plan = work->plan;
    tile_state *tile = enter_slot(work, slot);
    const uint32_t size = work->clusters_per_claim;
    const uint64_t start = read_clock(plan->frame);

    begin_binning(&tile->binner, &work->pool);
    for (uint32_t first; (first = claim(work, size)) < plan->cluster_count;)
        bin_clusters(&tile->binner, &tile->cluster, first, MIN(first + size, plan->cluster_count));
    add_counts(&tile->counts, tile->binner.counts);

    trace(plan,
          (tsr_event){.stage = TSR_STAGE_GEOMETRY, .start = start, .end = read_clock(plan->frame)},
          NO_PIXELS);
    restore_rounding(saved);
}

static void run_tiles(void *argument, uint32_t slot)
{
    const uint32_t saved = fix_rounding();
    pass_work *work = argument;
    tile_state *tile = enter_slot(work, slot);

    for (uint32_t index; (index = claim(work, 1)) < work->job_count;) {
        const tile_job job = work->jobs[index];
        const box tiles = {job.left, job.row, job.right, job.row};
        if (job.kind == JOB_CLEAR)
            clear_tiles(tile, tiles);
        else if (job.kind == JOB_TILE)
            draw_tile(tile, &work->pool, job.left, job.row, false);
        else
            draw_row_unbinned(tile, tiles, job.kind == JOB_OVERFLOWED);
    }
    restore_rounding(saved);
}

const stage_tasks TSR_PER_SIMD(tsr_tasks) = {run_geometry, run_tiles};
