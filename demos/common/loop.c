/* The `main` of every demo: it plays `this_demo` through <tessera/app.h>. */
#include "core/app/frames.h"
#include "demos/common/dashboard.h"
#include "demos/common/frame.h"
#include "demos/common/overlay.h"

#define FRAME_RATE 60

static demo_state state;
static controls user;

/* ---- What the app calls ---- */

static void set_up(void)
{
    state = (demo_state){
        .options = app.options,
        .command_line = app.command_line,
        .playing = &this_demo,
        .scene = this_demo.name,
        .limits = app.limits,
        .quality = app.quality,
        .target = {.width = app.width, .height = app.height},
        .aspect = app.frame.aspect,
    };
    if (this_demo.setup)
        this_demo.setup(&state);
    app.scene = state.scene;
    app.limits = state.limits;
}

static void paint(void)
{
    frame_take_trace(&state);
    if (!state.options.hud)
        return;
    overlay_paint(&state);
    if (state.playing->paint)
        state.playing->paint(&state);
}

static void decorate(const tsr_surface *screen, const meters *readings)
{
    if (state.options.hud)
        dashboard_draw(screen, &state, readings, &user);
}

static void finish(void)
{
    if (this_demo.finish)
        this_demo.finish(&state);
}

static void add_to_result(report *result)
{
    if (this_demo.report)
        this_demo.report(&state, result);
}

static void describe(app_client *client)
{
    *client = (app_client){this_demo.defaults,
                           this_demo.options,
                           this_demo.has_effects,
                           set_up,
                           paint,
                           decorate,
                           finish,
                           add_to_result};
    tsr_app_configure(this_demo.fixed_quality ? 0 : TSR_APP_SCALES);
}

void (*const app_describe_client)(app_client *client) = describe;

/* ---- Each frame ---- */

void demo_place_camera(demo_state *moved)
{
    controls_place_camera(&user, moved);
}

void demo_reset_camera(void)
{
    user.moves = (camera_moves){0};
}

/* The demo's clock goes with the app's, but stands still during a pause. */
static void follow_the_user(const tsr_app_frame *frame)
{
    static uint32_t latest_tick;
    bool was_paused = app.paused;
    uint64_t now = platform_nanoseconds();
    for (uint32_t i = 0; i < frame->input_count; i++) {
        input_absorb(&state.input, &frame->inputs[i]);
        controls_apply(&user, &state, &frame->inputs[i], now);
    }
    bool steering = controls_steer(&user, &state, now);

    app.paused = state.options.pause && !state.options.frames;
    app.dormant = app.paused && !steering;
    if (!was_paused && !app.paused)
        state.frame += app.tick - latest_tick;
    latest_tick = app.tick;
}

static void set_the_stage(const tsr_app_frame *frame)
{
    const demo *before = state.playing;
    if (this_demo.direct)
        this_demo.direct(&state);
    if (state.playing != before)
        demo_reset_camera();
    if (state.playing != before || !state.options.adapt)
        adapt_restart(&app.adaptation);
    app.holds_quality = !state.options.adapt || state.playing->fixed_quality;
    frames_choose_target();

    state.quality = app.quality;
    state.target = frame->target;
    state.time = (float)(state.frame - state.first_frame) / FRAME_RATE;
    if (state.playing->fly)
        state.subject.home = state.playing->fly(&state);
    controls_place_camera(&user, &state);
    if (state.playing->prepare)
        state.playing->prepare(&state);
}

int main(void)
{
    controls_place_camera(&user, &state);
    for (const tsr_app_frame *frame; (frame = tsr_app_next());) {
        follow_the_user(frame);
        set_the_stage(frame);
        frame_draw(&state);
    }
    return 0;
}
