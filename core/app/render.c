#include "core/app/render.h"

#include <stdlib.h>

#include "core/app/statistics.h"
#include "core/fail.h"
#include "core/memory.h"
#include "core/tasks.h"

#define SMALLEST_TILE 16
#define SPARE_EVENTS 8192 /* For geometry, and for passes besides the main one. */

static tsr_renderer *renderer;

static struct {
    bool on;
    uint32_t earlier_passes; /* Drawn by this frame's earlier calls of tsr_app_render. */
    app_event *events;
    uint32_t capacity;
    _Atomic uint32_t count;
} recording;

void render_check(tsr_status status, const char *what)
{
    if (status != TSR_OK)
        fail("%s: %s", what, tsr_status_text(status));
}

/* ---- Memory ---- */

static uint32_t event_capacity(void)
{
    bool may_show = app.client.decorate && (!app.options.frames || app.options.hud);
    if (!may_show && !app.options.spans)
        return 0;
    return (app.width / SMALLEST_TILE + 1) * (app.height / SMALLEST_TILE + 1) + SPARE_EVENTS;
}

static void reserve_events(void)
{
    if (recording.events)
        return;
    recording.capacity = event_capacity();
    recording.events = memory_allocate(recording.capacity * sizeof(app_event));
}

size_t render_memory(void)
{
    return tsr_renderer_size(&app.limits) + event_capacity() * sizeof(app_event);
}

static void build_in(void *memory, size_t size)
{
    render_check(tsr_renderer_init(&renderer, memory, size, &app.limits),
                 "cannot start the renderer");
}

void render_reserve(void)
{
    size_t size = tsr_renderer_size(&app.limits);
    build_in(memory_allocate(size), size);
    reserve_events();
}

/* A program states no limits, so the renderer is made, or made again, to fit what it draws. */
static void make_room_for(const tsr_pass *passes, uint32_t count)
{
    static void *memory;
    tsr_limits wanted = app.limits;
    for (const tsr_pass *pass = passes; pass && pass < passes + count; pass++) {
        wanted.width = CLAMP(MAX(pass->color.width, pass->depth.width), wanted.width, TSR_MAX_SIZE);
        wanted.height =
            CLAMP(MAX(pass->color.height, pass->depth.height), wanted.height, TSR_MAX_SIZE);
        if (pass->draw_count > wanted.draws)
            wanted.draws = MAX(pass->draw_count, 2 * wanted.draws);
    }
    if (renderer && wanted.width == app.limits.width && wanted.height == app.limits.height &&
        wanted.draws == app.limits.draws)
        return;

    app.limits = wanted;
    size_t size = tsr_renderer_size(&wanted);
    free(memory);
    memory = malloc(MAX(size, 1));
    if (!memory)
        fail("not enough memory: the renderer needs %.1f MiB more", (double)size / MIB);
    build_in(memory, size);
}

/* ---- Drawing ---- */

static void record_event(void *context, const tsr_event *work)
{
    (void)context;
    uint32_t index = recording.count++;
    if (index < recording.capacity) {
        recording.events[index] = (app_event){*work, platform_current_cpu()};
        recording.events[index].work.pass += recording.earlier_passes;
    }
}

void render_record(const tsr_event *work)
{
    if (recording.on)
        record_event(NULL, work);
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
    make_room_for(passes, count);
    const tsr_status status = tsr_render(renderer, &frame, &stats);
    if (stats.error_draw != TSR_NOWHERE)
        fail("cannot draw pass %u, draw %u: %s", stats.error_pass, stats.error_draw,
             tsr_status_text(status));
    if (stats.error_pass != TSR_NOWHERE)
        fail("cannot draw pass %u: %s", stats.error_pass, tsr_status_text(status));
    render_check(status, "cannot draw the frame");
    return stats;
}

tsr_stats render_aside(const tsr_pass *passes, uint32_t pass_count, tsr_settings settings)
{
    return render(passes, pass_count, settings, false);
}

static uint64_t count_triangles(const tsr_pass *pass)
{
    uint64_t total = 0;
    for (const tsr_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        const tsr_mesh *mesh = draw->mesh;
        uint32_t corners = mesh->indices || mesh->meshlets ? mesh->index_count : mesh->vertex_count;
        if (draw->primitive != TSR_PRIMITIVE_LINES && draw->primitive != TSR_PRIMITIVE_POINTS)
            total += (uint64_t)(corners / 3) * (draw->instances ? *draw->instances : 1);
    }
    return total;
}

/* The HUD looks at it after the frame, when its rectangles may be gone. */
static void keep_main_pass(app_trace *trace, const tsr_pass *pass)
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

typedef struct render_call {
    const tsr_pass *passes;
    uint32_t count;
    tsr_stats stats;
} render_call;

/* As a job, so that a frame's serial parts count towards the boot CPU's load. */
static void render_as_job(void *argument, uint32_t index)
{
    (void)index;
    render_call *call = argument;
    call->stats = render(call->passes, call->count, app.settings, recording.on);
}

tsr_stats tsr_app_render(const tsr_pass *passes, uint32_t pass_count)
{
    app_trace *trace = &app.trace;
    render_call call = {passes, .count = pass_count};
    job_parallel_for(render_as_job, &call, 1);
    statistics_add(&trace->stats, &call.stats);

    for (uint32_t i = 0; i < pass_count; i++, recording.earlier_passes++) {
        if (passes[i].color.pixels != app.frame.target.pixels)
            continue;
        uint64_t triangles = passes[i].draw_count ? count_triangles(&passes[i]) : 0;
        if (triangles >= trace->triangles) {
            keep_main_pass(trace, &passes[i]);
            trace->main_index = recording.earlier_passes;
            trace->triangles = triangles;
        }
    }
    return call.stats;
}

void tsr_app_count(const tsr_stats *stats)
{
    statistics_add(&app.trace.stats, stats);
    app.trace.triangles += stats->triangles;
}

void tsr_app_update_pose(tsr_pose *pose)
{
    tsr_pose_update(pose, &(tsr_frame){.settings = app.settings, .run_tasks = tasks_run});
}

void render_start_trace(void)
{
    reserve_events();
    recording.on = app.keeps_events;
    recording.earlier_passes = 0;
    recording.count = 0;
    meters_start_frame();
    app.trace = (app_trace){.events = recording.events, .start = platform_nanoseconds()};
}

void render_end_trace(void)
{
    app.trace.end = platform_nanoseconds();
    app.trace.event_count = MIN(recording.count, recording.capacity);
    recording.on = false;
}
