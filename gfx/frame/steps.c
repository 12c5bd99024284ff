/*
 * Takes a pass through its steps: tasks bin the geometry, the caller's CPU lists the jobs, and
 * tasks draw the tiles. If the bin pool is too small, the same steps are taken for one area of
 * the target after another.
 */
#include "steps.h"

#include "../pass/trace.h"

/* Waking another CPU costs more than drawing this many pixels, or binning this many clusters. */
#define PIXELS_WORTH_SHARING 20000
#define CLUSTERS_PER_CLAIM 32

/* A prime, so that it seldom keeps step with a repeated mesh. The weight allows for chance.
 */
#define SAMPLE_INTERVAL 37
#define SAMPLE_WEIGHT 40

static const pass_tasks *const tasks_for[] = {
    [TSR_SIMD_SCALAR] = &tsr_tasks_scalar,
    [TSR_SIMD_SSE2] = &tsr_tasks_sse2,
    [TSR_SIMD_AVX2] = &tsr_tasks_avx2,
    [TSR_SIMD_AVX512] = &tsr_tasks_avx512,
};

/* Runs a parallel step to its end, and returns how long that took. */
static uint64_t run_step(pass_work *work, tsr_task *task, uint32_t count)
{
    const tsr_frame *frame = work->plan->frame;
    const uint64_t start = read_clock(frame);
    atomic_store_explicit(&work->next, 0, memory_order_relaxed);
    if (count > 1)
        frame->run_tasks(frame->context, task, work, count);
    else
        task(work, 0);
    return read_clock(frame) - start;
}

static void add_task_stats(tsr_stats *total, const tsr_stats *part)
{
    total->early_rejections += part->early_rejections;
    total->fragments_shaded += part->fragments_shaded;
    total->extra_blend_passes += part->extra_blend_passes;
    total->tile_compactions += part->tile_compactions;
    total->target_bytes += part->target_bytes;
    total->visibility_time += part->visibility_time;
    total->shading_time += part->shading_time;
    total->blend_time += part->blend_time;
    total->store_time += part->store_time;
}

/* Takes what the tasks have binned since the last call. */
static bin_counts take_bin_counts(const pass_work *work, uint32_t tasks)
{
    bin_counts counts = {0};
    for (uint32_t slot = 0; slot < tasks; slot++) {
        add_bin_counts(&counts, work->slots[slot].counts);
        work->slots[slot].counts = (bin_counts){0};
    }
    return counts;
}

static void fill_pool(pass_work *work, box tiles, uint32_t tasks, tsr_stats *stats)
{
    const uint32_t claims = divide_up(work->plan->cluster_count, work->clusters_per_claim);
    empty_pool(&work->pool, tiles);
    stats->geometry_time += run_step(work, tasks_for[stats->simd]->geometry, MIN(tasks, claims));
}

/* Fills the pool for some tiles and lists their jobs. Returns how many tiles overflowed. */
static uint32_t bin_tiles(pass_work *work, box tiles, uint32_t tasks, tsr_stats *stats)
{
    /*
     * Small passes are cut into 32 claims, because a few clusters may each reach every tile. Large
     * ones are cut into 1,024, so that tasks seldom meet on the counter.
     */
    const uint32_t clusters = work->plan->cluster_count;
    work->clusters_per_claim = work->binned_per_claim =
        MAX(MIN(divide_up(clusters, 32), CLUSTERS_PER_CLAIM), MAX(clusters / 1024, 4));
    fill_pool(work, tiles, tasks, stats);
    return tsr_list_tile_jobs(&work->jobs, work->plan, &work->pool, tasks > 1);
}

static void run_jobs(pass_work *work, uint32_t tasks, tsr_stats *stats)
{
    stats->tile_time += run_step(work, tasks_for[stats->simd]->tiles, MIN(tasks, work->jobs.count));
}

static bin_counts draw_area(tsr_renderer *renderer, box tiles, uint32_t tasks, tsr_stats *stats)
{
    pass_work *work = &renderer->work;
    const uint32_t overflowed = bin_tiles(work, tiles, tasks, stats);
    const bin_counts counts = take_bin_counts(work, tasks);
    stats->bin_overflows += overflowed;
    stats->bin_entries += counts.entries;
    stats->bin_bytes = MAX(stats->bin_bytes, counts.packets * PACKET_BYTES);

    if (!overflowed || !tsr_list_areas(&renderer->areas, &work->pool, 1, tasks)) {
        run_jobs(work, tasks, stats);
        return counts;
    }
    for (uint32_t i = 0; i < renderer->areas.count; i++) {
        bin_tiles(work, renderer->areas.tiles[i], tasks, stats);
        run_jobs(work, tasks, stats);
    }
    take_bin_counts(work, tasks); /* They have been counted once already. */
    return counts;
}

static uint32_t count_used_bins(const bin_pool *pool)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < box_area(pool->tiles); i++)
        count += pool->bins[i].state.packets > 0;
    return count;
}

/* Bins a sample of the clusters, which is far quicker than finding out that they do not fit. */
static bool foresee_areas(tsr_renderer *renderer, uint32_t tasks, tsr_stats *stats)
{
    pass_work *work = &renderer->work;
    if (work->plan->cluster_count <= work->pool.capacity || !suits_areas(&work->pool, tasks))
        return false;
    work->clusters_per_claim = SAMPLE_INTERVAL;
    work->binned_per_claim = 1;
    fill_pool(work, work->plan->tiles, tasks, stats);
    take_bin_counts(work, tasks);
    return tsr_list_areas(&renderer->foreseen_areas, &work->pool, SAMPLE_WEIGHT, tasks);
}

static bin_counts draw_from_pool(tsr_renderer *renderer, uint32_t tasks, tsr_stats *stats)
{
    pass_work *work = &renderer->work;
    const pass_plan *plan = work->plan;
    const size_t asked = plan->frame->settings.bin_bytes;
    work->pool.capacity = (uint32_t)((asked ? asked : renderer->limits.bin_bytes) / PACKET_BYTES);
    work->pool.links = (uint32_t *)(work->pool.packets + work->pool.capacity);
    if (!foresee_areas(renderer, tasks, stats))
        return draw_area(renderer, plan->tiles, tasks, stats);

    const area_list *areas = &renderer->foreseen_areas;
    bin_counts counts = {0};
    for (uint32_t i = 0; i < areas->count; i++) {
        const uint64_t overflows = stats->bin_overflows;
        add_bin_counts(&counts, draw_area(renderer, areas->tiles[i], tasks, stats));
        /* An area that fits alone still counts, if it would not have fitted with those before. */
        if (stats->bin_overflows == overflows && counts.packets > work->pool.capacity)
            stats->bin_overflows += count_used_bins(&work->pool);
    }
    return counts;
}

static bin_counts draw_bands(pass_work *work, uint32_t tasks, tsr_stats *stats)
{
    tsr_list_band_jobs(&work->jobs, work->plan);
    run_jobs(work, tasks, stats);
    return take_bin_counts(work, tasks);
}

void tsr_draw_in_tiles(tsr_renderer *renderer, tsr_stats *stats)
{
    const pass_plan *plan = &renderer->plan;
    const tsr_settings *settings = &plan->frame->settings;
    pass_work *work = &renderer->work;
    work->plan = plan;

    uint32_t tasks = settings->tasks ? settings->tasks : renderer->limits.tasks;
    if (!plan->frame->run_tasks ||
        box_area(plan->pixels) + 4 * plan->triangle_count < PIXELS_WORTH_SHARING)
        tasks = 1;
    for (uint32_t slot = 0; slot < tasks; slot++) {
        work->slots[slot].counts = (bin_counts){0};
        work->slots[slot].stats = (tsr_stats){0};
    }

    const bin_counts counts = settings->strategy == TSR_STRATEGY_BANDS
                                  ? draw_bands(work, tasks, stats)
                                  : draw_from_pool(renderer, tasks, stats);
    for (uint32_t slot = 0; slot < tasks; slot++)
        add_task_stats(stats, &work->slots[slot].stats);
    stats->triangles_culled += plan->triangle_count - counts.kept;
    stats->triangles_clipped += counts.clipped;
    stats->immediate_bytes += IMMEDIATE_SAMPLE_BYTES * (uint64_t)counts.pixels * plan->samples;
}
