/*
 * tsr_render. It checks every pass of a frame before it draws any, so that a refused frame changes
 * nothing. Then each pass takes three steps: tasks bin the geometry, the caller's CPU lists the
 * jobs, and tasks draw the tiles.
 */
#include "../base/rounding.h"
#include "../pass/trace.h"
#include "../reference/reference.h"
#include "renderer.h"

/* Waking another CPU costs more than drawing this many pixels, or binning this many clusters. */
#define PIXELS_WORTH_SHARING 20000
#define CLUSTERS_PER_CLAIM 32

static const pass_tasks *const tasks_for[] = {
    [TSR_SIMD_SCALAR] = &tsr_tasks_scalar,
    [TSR_SIMD_SSE2] = &tsr_tasks_sse2,
    [TSR_SIMD_AVX2] = &tsr_tasks_avx2,
    [TSR_SIMD_AVX512] = &tsr_tasks_avx512,
};

static tsr_status check_settings(const tsr_renderer *renderer, const tsr_settings *settings)
{
    uint32_t tile = settings->tile_size;
    if ((unsigned)settings->simd > TSR_SIMD_AVX512 ||
        (unsigned)settings->strategy > TSR_STRATEGY_REFERENCE ||
        (unsigned)settings->binning > TSR_BINNING_BOX ||
        (tile && tile != 16 && tile != 32 && tile != 64) ||
        settings->tasks > renderer->limits.tasks ||
        settings->bin_bytes > renderer->limits.bin_bytes)
        return TSR_ERROR_BAD_SETTINGS;
    return settings->simd <= renderer->best_simd ? TSR_OK : TSR_ERROR_SIMD_UNSUPPORTED;
}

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

static void collect_stats(const pass_work *work, uint32_t tasks, tsr_stats *stats)
{
    bin_counts counts = {0};
    for (uint32_t slot = 0; slot < tasks; slot++) {
        add_bin_counts(&counts, work->slots[slot].counts);
        add_task_stats(stats, &work->slots[slot].stats);
    }
    stats->triangles_culled -= counts.kept;
    stats->triangles_clipped += counts.clipped;
    stats->immediate_bytes +=
        IMMEDIATE_SAMPLE_BYTES * (uint64_t)counts.pixels * work->plan->samples;
    if (work->plan->frame->settings.strategy == TSR_STRATEGY_TILES) {
        stats->bin_entries += counts.entries;
        stats->bin_bytes = MAX(stats->bin_bytes, counts.packets * sizeof(bin_packet));
    }
}

static void draw_in_tiles(tsr_renderer *renderer, tsr_stats *stats)
{
    const pass_plan *plan = &renderer->plan;
    const tsr_settings *settings = &plan->frame->settings;
    const pass_tasks *steps = tasks_for[stats->simd];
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

    if (settings->strategy == TSR_STRATEGY_BANDS) {
        tsr_list_band_jobs(&work->jobs, plan);
    } else {
        size_t bytes = settings->bin_bytes ? settings->bin_bytes : renderer->limits.bin_bytes;
        work->pool.capacity = (uint32_t)(bytes / sizeof(bin_packet));
        empty_pool(&work->pool, plan->tiles);

        /*
         * Small passes are cut into 32 claims, because a few clusters may each reach every tile.
         * Large ones are cut into 1,024, so that tasks seldom meet on the counter.
         */
        uint32_t clusters = plan->cluster_count;
        work->clusters_per_claim =
            MAX(MIN(divide_up(clusters, 32), CLUSTERS_PER_CLAIM), MAX(clusters / 1024, 4));
        stats->geometry_time += run_step(work, steps->geometry,
                                         MIN(tasks, divide_up(clusters, work->clusters_per_claim)));
        stats->bin_overflows += tsr_list_tile_jobs(&work->jobs, plan, &work->pool, tasks > 1);
    }
    stats->tile_time += run_step(work, steps->tiles, MIN(tasks, work->jobs.count));
    collect_stats(work, tasks, stats);
}

static void draw_pass(tsr_renderer *renderer, tsr_stats *stats)
{
    const pass_plan *plan = &renderer->plan;
    const tsr_pass *pass = plan->pass;
    for (uint32_t i = 0; plan->has_queries && i < pass->draw_count; i++) {
        if (pass->draws[i].visible_samples)
            *pass->draws[i].visible_samples = 0;
    }
    stats->triangles += plan->triangle_count;
    stats->triangles_culled += plan->triangle_count; /* Until the strategy says what it kept. */
    uint32_t cleared = (pass->color.pixels && !pass->load_color) + !pass->load_depth;
    stats->immediate_bytes += 4ULL * cleared * box_area(plan->pixels) * plan->samples;

    if (box_area(plan->pixels) == 0)
        return;
    if (plan->frame->settings.strategy == TSR_STRATEGY_REFERENCE) {
        uint64_t start = read_clock(plan->frame);
        tsr_draw_reference(plan, renderer->reference_memory, stats);
        stats->tile_time += read_clock(plan->frame) - start;
    } else {
        draw_in_tiles(renderer, stats);
    }
}

/* Going backward reports the first fault, and leaves the first pass's plan in place to be drawn. */
static tsr_status check_passes(tsr_renderer *renderer, const tsr_frame *frame, tsr_simd simd,
                               tsr_stats *stats)
{
    tsr_status first_fault = TSR_OK;
    for (uint32_t i = frame->pass_count, bad_draw; i-- > 0;) {
        const tsr_status status =
            tsr_plan_pass(&renderer->plan, frame, i, &renderer->limits, simd, &bad_draw);
        if (status == TSR_OK)
            continue;
        first_fault = status;
        stats->error_pass = i;
        stats->error_draw = bad_draw;
    }
    return first_fault;
}

static tsr_status draw_frame(tsr_renderer *renderer, const tsr_frame *frame, tsr_stats *stats)
{
    const uint64_t start = read_clock(frame);
    const tsr_settings *settings = &frame->settings;
    stats->simd = settings->simd == TSR_SIMD_AUTO ? renderer->best_simd : settings->simd;
    const tsr_simd simd =
        settings->strategy == TSR_STRATEGY_REFERENCE ? TSR_SIMD_SCALAR : stats->simd;

    const tsr_status status = check_passes(renderer, frame, simd, stats);
    if (status != TSR_OK)
        return status;
    for (uint32_t i = 0, bad_draw; i < frame->pass_count; i++) {
        if (i > 0)
            tsr_plan_pass(&renderer->plan, frame, i, &renderer->limits, simd, &bad_draw);
        draw_pass(renderer, stats);
    }
    stats->serial_time = read_clock(frame) - start - stats->geometry_time - stats->tile_time;
    return TSR_OK;
}

static tsr_status render(tsr_renderer *renderer, const tsr_frame *frame, tsr_stats *stats)
{
    if (!renderer || !frame || (frame->pass_count && !frame->passes))
        return TSR_ERROR_NULL_ARGUMENT;
    tsr_status status = check_settings(renderer, &frame->settings);
    if (status != TSR_OK)
        return status;
    /* Acquire and release let successive frames come from different CPUs. */
    if (atomic_exchange_explicit(&renderer->busy, true, memory_order_acquire))
        return TSR_ERROR_RENDERER_BUSY;

    const uint32_t saved = fix_rounding();
    status = draw_frame(renderer, frame, stats);
    restore_rounding(saved);
    atomic_store_explicit(&renderer->busy, false, memory_order_release);
    return status;
}

tsr_status tsr_render(tsr_renderer *renderer, const tsr_frame *frame, tsr_stats *stats)
{
    tsr_stats totals = {.error_pass = TSR_NOWHERE, .error_draw = TSR_NOWHERE};
    const tsr_status status = render(renderer, frame, &totals);
    if (stats)
        *stats = totals;
    return status;
}
