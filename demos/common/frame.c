#include "demos/common/frame.h"

#include "core/tasks.h"

#define SMALLEST_TILE 16
#define SPARE_EVENTS 8192 /* For geometry, and for passes besides the main one. */

#define STATISTIC(field, name, label, unit)                       \
    {                                                             \
        name, label, offsetof(tsr_stats, field), STATISTIC_##unit \
    }

const statistic statistics[] = {
    STATISTIC(triangles, "triangles_in", "triangles in", COUNT),
    STATISTIC(triangles_culled, "triangles_culled", "culled", COUNT),
    STATISTIC(triangles_clipped, "triangles_clipped", "clipped", COUNT),
    STATISTIC(bin_entries, "bin_entries", "bin entries", COUNT),
    STATISTIC(bin_bytes, "bin_bytes", "bin memory", BYTES),
    STATISTIC(bin_overflows, "tiles_overflowed", "overflows", COUNT),
    STATISTIC(early_rejections, "early_rejections", "rejected early", COUNT),
    STATISTIC(fragments_shaded, "fragments_shaded", "fragments shaded", COUNT),
    STATISTIC(extra_blend_passes, "extra_blend_passes", NULL, COUNT),
    STATISTIC(tile_compactions, "tile_compactions", NULL, COUNT),
    STATISTIC(target_bytes, "target_bytes", "memory traffic", BYTES),
    STATISTIC(immediate_bytes, "immediate_bytes", "if immediate", BYTES),
    STATISTIC(geometry_time, "ms_geometry", "geometry stage", TIME),
    STATISTIC(tile_time, "ms_tiles", "tile stage", TIME),
    STATISTIC(serial_time, "ms_serial", "serial", TIME),
    STATISTIC(visibility_time, "ms_visibility", NULL, TIME),
    STATISTIC(shading_time, "ms_shading", NULL, TIME),
    STATISTIC(blend_time, "ms_blend", NULL, TIME),
    STATISTIC(store_time, "ms_store", NULL, TIME),
    {0},
};

static tsr_renderer *renderer;

static struct {
    bool on;
    uint32_t earlier_passes; /* Drawn by this frame's earlier calls of demo_render. */
    demo_event *events;
    uint32_t capacity;
    _Atomic uint32_t count;
} recording;

uint64_t statistic_value(const statistic *which, const tsr_stats *stats)
{
    return *(const uint64_t *)((const char *)stats + which->offset);
}

static void add_stats(tsr_stats *total, const tsr_stats *part)
{
    uint64_t fullest_pool = MAX(total->bin_bytes, part->bin_bytes);
    for (const statistic *which = statistics; which->name; which++)
        *(uint64_t *)((char *)total + which->offset) += statistic_value(which, part);
    total->bin_bytes = fullest_pool;
    total->simd = part->simd;
}

/* ---- Starting ---- */

static uint32_t event_capacity(const demo_state *state)
{
    if (state->options.frames && !state->options.hud && !state->options.spans)
        return 0;
    return (state->target.width / SMALLEST_TILE + 1) * (state->target.height / SMALLEST_TILE + 1) +
           SPARE_EVENTS;
}

size_t frame_memory(const demo_state *state)
{
    return tsr_renderer_size(&state->limits) + event_capacity(state) * sizeof(demo_event);
}

void frame_init(const demo_state *state)
{
    size_t size = tsr_renderer_size(&state->limits);
    demo_check(tsr_renderer_init(&renderer, memory_allocate(size), size, &state->limits),
               "cannot start the renderer");
    recording.capacity = event_capacity(state);
    recording.events = memory_allocate(recording.capacity * sizeof(demo_event));
}

/* ---- What the renderer calls ---- */

static void record_event(void *context, const tsr_event *work)
{
    (void)context;
    uint32_t index = recording.count++;
    if (index < recording.capacity) {
        recording.events[index] = (demo_event){*work, platform_current_cpu()};
        recording.events[index].work.pass += recording.earlier_passes;
    }
}

/* ---- What demos call ---- */

void demo_record(const tsr_event *work)
{
    if (recording.on)
        record_event(NULL, work);
}

void demo_check(tsr_status status, const char *what)
{
    if (status != TSR_OK)
        fail("%s: %s", what, tsr_status_text(status));
}

tsr_settings demo_settings(const demo_state *state)
{
    const scene_options *options = &state->options;
    return (tsr_settings){
        .simd =
            options->simd == TSR_SIMD_AUTO && state->quality.narrow ? TSR_SIMD_SSE2 : options->simd,
        .strategy = options->strategy,
        .binning = options->binning,
        .tile_size = options->tile,
        .tasks = jobs_cpu_limit(),
        .bin_bytes = options->bin_memory,
    };
}

tsr_pass demo_pass(const demo_state *state, const tsr_draw *draws, uint32_t draw_count)
{
    return (tsr_pass){
        .color = state->target,
        .clear_color = DEMO_BACKGROUND,
        .samples = state->quality.effects ? state->options.msaa : 1,
        .view_projection = camera_view_projection(&state->camera, state->aspect),
        .draws = draws,
        .draw_count = draw_count,
        .shading = state->options.shading == SHADING_UNLIT ? tsr_shading_unlit : NULL,
    };
}

static tsr_stats render(const tsr_pass *passes, uint32_t count, tsr_settings settings, bool traced)
{
    tsr_frame frame = {
        .passes = passes,
        .pass_count = count,
        .settings = settings,
        .run_tasks = tasks_run,
        .clock = tasks_clock,
        .trace = traced ? record_event : NULL,
    };
    tsr_stats stats;
    const tsr_status status = tsr_render(renderer, &frame, &stats);
    if (stats.error_draw != TSR_NOWHERE)
        fail("cannot draw pass %u, draw %u: %s", stats.error_pass, stats.error_draw,
             tsr_status_text(status));
    if (stats.error_pass != TSR_NOWHERE)
        fail("cannot draw pass %u: %s", stats.error_pass, tsr_status_text(status));
    demo_check(status, "cannot draw the frame");
    return stats;
}

tsr_stats demo_render_aside(const tsr_pass *passes, uint32_t pass_count, tsr_settings settings)
{
    return render(passes, pass_count, settings, false);
}

static uint64_t count_triangles(const tsr_pass *pass)
{
    uint64_t total = 0;
    for (const tsr_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        const tsr_mesh *mesh = draw->mesh;
        uint32_t corners = mesh->indices || mesh->meshlets ? mesh->index_count : mesh->vertex_count;
        if (draw->primitive != TSR_PRIMITIVE_LINES)
            total += (uint64_t)(corners / 3) * (draw->instances ? *draw->instances : 1);
    }
    return total;
}

/* The HUD looks at it after the draw hook has returned, when its rectangles may be gone. */
static void keep_main_pass(demo_trace *trace, const tsr_pass *pass)
{
    static tsr_rect viewport, scissor;
    trace->main_pass = *pass;
    if (pass->viewport_rect) {
        viewport = *pass->viewport_rect;
        trace->main_pass.viewport_rect = &viewport;
    }
    if (pass->scissor_rect) {
        scissor = *pass->scissor_rect;
        trace->main_pass.scissor_rect = &scissor;
    }
}

void demo_render(demo_state *state, const tsr_pass *passes, uint32_t pass_count)
{
    demo_trace *trace = &state->trace;
    tsr_stats stats = render(passes, pass_count, demo_settings(state), recording.on);
    add_stats(&trace->stats, &stats);

    for (uint32_t i = 0; i < pass_count; i++, recording.earlier_passes++) {
        if (passes[i].color.pixels != state->target.pixels)
            continue;
        uint64_t triangles = passes[i].draw_count ? count_triangles(&passes[i]) : 0;
        if (triangles >= trace->triangles) {
            keep_main_pass(trace, &passes[i]);
            trace->main_index = recording.earlier_passes;
            trace->triangles = triangles;
        }
    }
}

/* ---- What the loop calls ---- */

/* As a job, so that a frame's serial parts count towards the boot CPU's load. */
static void call_draw_hook(void *argument, uint32_t index)
{
    (void)index;
    demo_state *state = argument;
    state->playing->draw(state);
}

void frame_draw(demo_state *state)
{
    const scene_options *options = &state->options;
    demo_trace before = state->trace;
    demo_trace *trace = &state->trace;

    /* Stepping through a frame's tiles redraws it, and must keep the order they first came in. */
    bool keep = options->step > 1 && !options->frames && before.event_count;
    bool shown = options->overlay != OVERLAY_NONE || options->step || state->playing->keeps_events;
    recording.on = !keep && (options->spans || (options->hud && shown));
    recording.earlier_passes = 0;
    recording.count = 0;

    *trace = (demo_trace){.events = recording.events, .start = platform_nanoseconds()};
    job_parallel_for(call_draw_hook, state, 1);
    trace->end = platform_nanoseconds();
    trace->event_count = MIN(recording.count, recording.capacity);
    recording.on = false;

    if (keep) {
        trace->start = before.start;
        trace->end = before.end;
        trace->event_count = before.event_count;
    }
}

bool frame_event_is_area(const demo_trace *trace, const demo_event *event)
{
    return event->work.pass == trace->main_index && event->work.stage != TSR_STAGE_GEOMETRY;
}

const char *frame_simd_name(const demo_state *state)
{
    static tsr_simd best; /* Asking is slow in a virtual machine, where CPUID traps. */
    if (best == TSR_SIMD_AUTO)
        best = tsr_simd_best();
    tsr_simd simd = demo_settings(state).simd;
    return options_simd_name(simd == TSR_SIMD_AUTO ? best : simd);
}
