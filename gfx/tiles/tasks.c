#include "tasks.h"

#include "../rounding.h"

static tile_state *enter_slot(const pass_work *work, uint32_t slot)
{
    tile_state *tile = &work->slots[slot];
    tile->plan = work->plan;
    tile->regions = 0;
    tile->stacking = false;
    tile->empty_rows = (cold_rows){0};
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

static box tiles_of(tile_job job)
{
    return (box){job.left, job.row, job.right, job.row};
}

static void run_job(tile_state *tile, const pass_work *work, tile_job job)
{
    if (job.kind == JOB_CLEAR)
        clear_tiles(tile, tiles_of(job));
    else if (job.kind == JOB_TILE)
        draw_tile(tile, &work->pool, job.left, job.row, false);
    else
        draw_row_unbinned(tile, tiles_of(job), job.kind == JOB_OVERFLOWED);
}

static void run_tiles(void *argument, uint32_t slot)
{
    const uint32_t saved = fix_rounding();
    pass_work *work = argument;
    tile_state *tile = enter_slot(work, slot);

    for (uint32_t index; (index = claim(work, 1)) < work->job_count;) {
        if (index >= work->companion_count) {
            run_job(tile, work, work->jobs[index]);
            continue;
        }
        const tile_job companion = work->jobs[work->job_count + index];
        if (!work->plan->pass->load_color)
            tile->empty_rows = rows_of_tiles(work->plan, tiles_of(companion));
        run_job(tile, work, work->jobs[index]);
        tile->empty_rows = (cold_rows){0};
        run_job(tile, work, companion);
    }
    restore_rounding(saved);
}

const stage_tasks TSR_PER_SIMD(tsr_tasks) = {run_geometry, run_tiles};
