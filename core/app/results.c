#include "core/app/results.h"

#include "core/app/state.h"
#include "core/app/statistics.h"
#include "core/jobs.h"
#include "core/memory.h"

static void begin(report *line, const char *event)
{
    report_begin(line, event);
    report_text(line, "scene", app.scene);
    report_integer(line, "width", app.own_picture.pixels ? app.own_picture.width : app.width);
    report_integer(line, "height", app.own_picture.pixels ? app.own_picture.height : app.height);
    report_integer(line, "cpus", jobs_cpu_count());
    report_text(line, "simd", app_simd_name());
}

void results_report_boot(void)
{
    const platform_machine *machine = platform_describe();
    report line;
    begin(&line, "boot");
    report_integer(&line, "cpus_found", machine->cpus_found);
    report_text(&line, "apic", machine->apic);
    report_integer(&line, "bpp", machine->screen.pixels ? machine->screen_bits : 0);
    report_flag(&line, "flip", machine->screen_flips);
    report_integer(&line, "memory_used", memory_used());
    report_integer(&line, "memory_free", platform_memory_free());
    report_end(&line);
}

void results_report_quality(void)
{
    report line;
    report_begin(&line, "adapt");
    report_integer(&line, "scale", app.quality.scale);
    report_integer(&line, "level", app.quality.level);
    report_end(&line);
}

static void begin_span(report *line, const char *name, uint32_t cpu, uint64_t start, uint64_t end)
{
    report_begin(line, "span");
    report_text(line, "name", name);
    report_integer(line, "frame", app.frame.number);
    report_integer(line, "cpu", cpu);
    report_milliseconds(line, "ms_start", start);
    report_milliseconds(line, "ms", end - start);
}

void results_report_spans(results *totals)
{
    static const char *const names[] = {
        [TSR_STAGE_GEOMETRY] = "geometry", [TSR_STAGE_TILE] = "tile", [TSR_STAGE_CLEAR] = "clear"};
    const app_trace *trace = &app.trace;
    uint64_t epoch = trace->start - totals->spanned_time;
    totals->spanned_time += trace->end - trace->start;

    report line;
    begin_span(&line, "frame", 0, trace->start - epoch, trace->end - epoch);
    report_end(&line);
    for (const app_event *e = trace->events; e < trace->events + trace->event_count; e++) {
        const tsr_event *work = &e->work;
        uint64_t start = MAX(work->start, trace->start); /* Two CPUs' clocks may differ a little. */
        begin_span(&line, names[work->stage], e->cpu, start - epoch, MAX(work->end, start) - epoch);
        report_integer(&line, "pass", work->pass);
        if (work->stage != TSR_STAGE_GEOMETRY) {
            report_integer(&line, "x", work->area.x);
            report_integer(&line, "y", work->area.y);
            report_integer(&line, "triangles", work->triangles);
            report_flag(&line, "overflowed", work->overflowed);
        }
        report_end(&line);
    }
}

static uint64_t jobs_run_by(uint32_t cpu)
{
    return jobs_totals(cpu).jobs;
}

static void report_statistics(report *line, const tsr_stats *stats)
{
    for (const statistic *which = statistics; which->name; which++) {
        if (which->unit == STATISTIC_TIME)
            report_milliseconds(line, which->name, statistic_value(which, stats));
        else
            report_integer(line, which->name, statistic_value(which, stats));
    }
}

void results_report(results *totals)
{
    uint32_t frames = app.frames_begun;
    report line;
    begin(&line, "result");
    report_text(&line, "strategy", options_strategy_name(app.settings.strategy));
    report_integer(&line, "frames", frames);
    report_integer(&line, "triangles", app.trace.triangles);
    report_milliseconds(&line, "ms_median", timing_percentile(&totals->frame_times, 50));
    report_milliseconds(&line, "ms_p95", timing_percentile(&totals->frame_times, 95));
    report_integers(&line, "jobs_per_cpu", jobs_run_by, jobs_cpu_count());
    report_integer(&line, "bin_overflows", totals->bin_overflows);
    report_hash(&line, "hash", totals->hash);

    report_milliseconds(&line, "ms_load", totals->load_time);
    report_milliseconds(&line, "ms_hud", totals->hud_time / MAX(frames, 1));
    report_milliseconds(&line, "ms_present", totals->present_time / MAX(frames, 1));
    report_milliseconds(&line, "ms_hash", totals->hash_time);
    report_integer(&line, "memory_used", memory_used());
    report_integer(&line, "renderer_bytes", tsr_renderer_size(&app.limits));
    report_statistics(&line, &app.trace.stats);
    if (app.client.report)
        app.client.report(&line);
    report_end(&line);
}
