#include "demos/common/results.h"

#include "demos/common/frame.h"

static void begin(report *line, const char *event, const demo_state *state)
{
    report_begin(line, event);
    report_text(line, "scene", state->scene);
    report_integer(line, "width", state->target.width);
    report_integer(line, "height", state->target.height);
    report_integer(line, "cpus", jobs_cpu_count());
    report_text(line, "simd", frame_simd_name(state));
}

void results_report_boot(const demo_state *state)
{
    const platform_machine *machine = platform_describe();
    report line;
    begin(&line, "boot", state);
    report_integer(&line, "cpus_found", machine->cpus_found);
    report_text(&line, "apic", machine->apic);
    report_integer(&line, "bpp", machine->screen.pixels ? machine->screen_bits : 0);
    report_flag(&line, "flip", machine->screen_flips);
    report_integer(&line, "memory_used", memory_used());
    report_integer(&line, "memory_free", platform_memory_free());
    report_end(&line);
}

void results_report_quality(const demo_state *state)
{
    report line;
    report_begin(&line, "adapt");
    report_integer(&line, "scale", state->quality.scale);
    report_integer(&line, "level", state->quality.level);
    report_end(&line);
}

static void begin_span(report *line, const demo_state *state, const char *name, uint32_t cpu,
                       uint64_t start, uint64_t end)
{
    report_begin(line, "span");
    report_text(line, "name", name);
    report_integer(line, "frame", state->frame);
    report_integer(line, "cpu", cpu);
    report_milliseconds(line, "ms_start", start);
    report_milliseconds(line, "ms", end - start);
}

void results_report_spans(const demo_state *state, results *totals)
{
    static const char *const names[] = {
        [TSR_STAGE_GEOMETRY] = "geometry", [TSR_STAGE_TILE] = "tile", [TSR_STAGE_CLEAR] = "clear"};
    const demo_trace *trace = &state->trace;
    uint64_t epoch = trace->start - totals->spanned_time;
    totals->spanned_time += trace->end - trace->start;

    report line;
    begin_span(&line, state, "frame", 0, trace->start - epoch, trace->end - epoch);
    report_end(&line);
    for (const demo_event *e = trace->events; e < trace->events + trace->event_count; e++) {
        const tsr_event *work = &e->work;
        uint64_t start = MAX(work->start, trace->start); /* Two CPUs' clocks may differ a little. */
        begin_span(&line, state, names[work->stage], e->cpu, start - epoch,
                   MAX(work->end, start) - epoch);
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

void results_report(const demo_state *state, results *totals)
{
    uint32_t frames = state->options.frames;
    report line;
    begin(&line, "result", state);
    report_text(&line, "strategy", options_strategy_name(state->options.strategy));
    report_integer(&line, "frames", frames);
    report_integer(&line, "triangles", state->trace.triangles);
    report_milliseconds(&line, "ms_median", timing_percentile(&totals->frame_times, 50));
    report_milliseconds(&line, "ms_p95", timing_percentile(&totals->frame_times, 95));
    report_integers(&line, "jobs_per_cpu", jobs_run_by, jobs_cpu_count());
    report_integer(&line, "bin_overflows", totals->bin_overflows);
    report_hash(&line, "hash", totals->hash);

    report_milliseconds(&line, "ms_load", totals->load_time);
    report_milliseconds(&line, "ms_hud", totals->hud_time / frames);
    report_milliseconds(&line, "ms_present", totals->present_time / frames);
    report_milliseconds(&line, "ms_hash", totals->hash_time);
    report_integer(&line, "memory_used", memory_used());
    report_integer(&line, "renderer_bytes", tsr_renderer_size(&state->limits));
    report_statistics(&line, &state->trace.stats);
    if (this_demo.report)
        this_demo.report(state, &line);
    report_end(&line);
}
