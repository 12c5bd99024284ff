/*
 * tsr_render. It checks every pass of a frame before it draws any, so that a refused frame changes
 * nothing. Then it hands each pass to the strategy that the caller chose.
 */
#include "../base/rounding.h"
#include "../pass/trace.h"
#include "../reference/reference.h"
#include "steps.h"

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

static void draw_pass(tsr_renderer *renderer, tsr_stats *stats)
{
    const pass_plan *plan = &renderer->plan;
    const tsr_pass *pass = plan->pass;
    for (uint32_t i = 0; plan->has_queries && i < pass->draw_count; i++) {
        if (pass->draws[i].visible_samples)
            *pass->draws[i].visible_samples = 0;
    }
    stats->triangles += plan->triangle_count;
    uint32_t cleared = (pass->color.pixels && !pass->load_color) + !pass->load_depth;
    stats->immediate_bytes += 4ULL * cleared * box_area(plan->pixels) * plan->samples;

    if (box_area(plan->pixels) == 0) {
        stats->triangles_culled += plan->triangle_count;
    } else if (plan->frame->settings.strategy == TSR_STRATEGY_REFERENCE) {
        uint64_t start = read_clock(plan->frame);
        tsr_draw_reference(plan, renderer->reference_memory, stats);
        stats->tile_time += read_clock(plan->frame) - start;
    } else {
        tsr_draw_in_tiles(renderer, stats);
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
