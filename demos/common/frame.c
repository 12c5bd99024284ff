#include "demos/common/frame.h"

#include "core/app/render.h"

static demo_trace before;
static bool keeps_order;

void demo_record(const tsr_event *work)
{
    render_record(work);
}

void demo_check(tsr_status status, const char *what)
{
    render_check(status, what);
}

tsr_settings demo_settings(const demo_state *state)
{
    return app_settings(&state->options, &state->quality);
}

tsr_pass demo_pass(const demo_state *state, const tsr_draw *draws, uint32_t draw_count)
{
    const uint32_t background = state->options.background;
    return (tsr_pass){
        .color = state->target,
        .clear_color = background == BACKGROUND_UNSET ? DEMO_BACKGROUND : background,
        .samples = state->quality.effects ? state->options.msaa : 1,
        .view_projection = camera_view_projection(&state->camera, state->aspect),
        .draws = draws,
        .draw_count = draw_count,
        .shading = state->options.shading == SHADING_UNLIT ? tsr_shading_unlit : NULL,
    };
}

tsr_stats demo_render_aside(const tsr_pass *passes, uint32_t pass_count, tsr_settings settings)
{
    return render_aside(passes, pass_count, settings);
}

void demo_render(demo_state *state, const tsr_pass *passes, uint32_t pass_count)
{
    app.settings = demo_settings(state);
    tsr_app_render(passes, pass_count);
    state->trace = app.trace;
}

/* As a job, so that a frame's serial parts count towards the boot CPU's load. */
static void call_draw_hook(void *argument, uint32_t index)
{
    (void)index;
    demo_state *state = argument;
    state->playing->draw(state);
}

void frame_draw(demo_state *state)
{
    /* Stepping through a frame's tiles redraws it, and must keep the order they first came in. */
    const scene_options *options = &state->options;
    before = state->trace;
    keeps_order = options->step > 1 && !options->frames && before.event_count;

    bool shown = options->overlay != OVERLAY_NONE || options->step || state->playing->keeps_events;
    app.keeps_events = !keeps_order && (options->spans || (options->hud && shown));
    app.settings = demo_settings(state);
    render_start_trace();
    state->trace = app.trace;
    job_parallel_for(call_draw_hook, state, 1);
}

void frame_take_trace(demo_state *state)
{
    state->trace = app.trace;
    if (keeps_order) {
        state->trace.start = before.start;
        state->trace.end = before.end;
        state->trace.event_count = before.event_count;
    }
}

bool frame_event_is_area(const demo_trace *trace, const demo_event *event)
{
    return event->work.pass == trace->main_index && event->work.stage != TSR_STAGE_GEOMETRY;
}
