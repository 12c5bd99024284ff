/*
 * What a task does. In the first step it bins ranges of clusters, and in the second it draws tiles.
 * In both it claims work from a counter until there is none left. So tasks never wait for each
 * other, and one that runs alone does everything.
 */
#include "tasks.h"

#include "../base/rounding.h"
#include "../pass/trace.h"
#include "band.h"
#include "tile.h"

static task_state *enter_slot(const pass_work *work, uint32_t slot)
{
    task_state *task = &work->slots[slot];
    task->plan = work->plan;
    task->tile.regions = 0;
    task->prefetcher = (row_prefetcher){0};

    const stage_context context = {work->plan, &task->tile, &task->prefetcher, &task->stats};
    cluster_begin_pass(&task->cluster, work->plan);
    bin_begin_pass(task->bin, &context, &task->cluster, &task->counts);
    order_begin_pass(task->order, &context);
    raster_begin_pass(task->raster, &context);
    shade_begin_pass(task->shade, &context, &task->cluster);
    merge_begin_pass(task->merge, &context);
    return task;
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
    task_state *task = enter_slot(work, slot);
    const uint32_t size = work->clusters_per_claim;
    const uint64_t start = read_clock(plan->frame);

    for (uint32_t first; (first = claim(work, size)) < plan->cluster_count;)
        bin_clusters(task->bin, &work->pool, first,
                     MIN(first + work->binned_per_claim, plan->cluster_count));

    trace(plan,
          (tsr_event){.stage = TSR_STAGE_GEOMETRY, .start = start, .end = read_clock(plan->frame)},
          EMPTY_BOX);
    restore_rounding(saved);
}

static box tiles_of(tile_job job)
{
    return (box){job.left, job.row, job.right, job.row};
}

static void run_job(task_state *task, const pass_work *work, tile_job job)
{
    if (job.kind == JOB_CLEAR)
        clear_tiles(task, tiles_of(job));
    else if (job.kind == JOB_TILE)
        draw_tile(task, &work->pool, job.left, job.row, false);
    else
        draw_band(task, tiles_of(job), job.kind == JOB_OVERFLOWED);
}

static void run_tiles(void *argument, uint32_t slot)
{
    const uint32_t saved = fix_rounding();
    pass_work *work = argument;
    task_state *task = enter_slot(work, slot);
    const job_list *list = &work->jobs;

    for (uint32_t index; (index = claim(work, 1)) < list->count;) {
        if (index >= list->companion_count) {
            run_job(task, work, list->jobs[index]);
            continue;
        }
        const tile_job companion = list->jobs[list->count + index];
        if (!work->plan->pass->load_color)
            task->prefetcher.cleared = merge_target_rows(work->plan, tiles_of(companion));
        run_job(task, work, list->jobs[index]);
        task->prefetcher.cleared = (memory_rows){0};
        run_job(task, work, companion);
    }
    restore_rounding(saved);
}

const pass_tasks TSR_PER_SIMD(tsr_tasks) = {run_geometry, run_tiles};
