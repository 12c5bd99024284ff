/* The program that every demo is: start up, then draw a fixed number of frames or play. */
#include "demos/common/adapt.h"
#include "demos/common/dashboard.h"
#include "demos/common/frame.h"
#include "demos/common/output.h"
#include "demos/common/overlay.h"
#include "demos/common/pointer.h"
#include "demos/common/results.h"
#include "demos/common/usage.h"

#define FRAME_RATE 60
#define DEFAULT_DRAWS 1024

static demo_state state;
static controls user;
static adapter adaptation;
static results totals;

/* ---- Starting ---- */

static void read_options(const char *command_line)
{
    const platform_machine *machine = platform_describe();
    scene_options *options = &state.options;
    char buffer[768];
    text error = text_in(buffer, sizeof buffer);

    *options = scene_options_default(machine->bare_metal || machine->has_window);
    bool good = (!this_demo.defaults ||
                 scene_options_parse(options, this_demo.options, this_demo.defaults, &error)) &&
                scene_options_parse(options, this_demo.options, command_line, &error);
    if (good && options->list_options)
        usage_report(&this_demo);
    if (good && options->check)
        platform_finish(options->exit, NULL);

    /* A kernel needs its screen to show the error. A process should not open a window for it. */
    if (good || machine->bare_metal)
        platform_prepare_screen(options->write_combining);
    fail_set_exit(good || machine->bare_metal ? options->exit : EXIT_USAGE);
    if (!good)
        fail("%s", buffer);
    state.command_line = command_line;
}

static void check_simd(tsr_simd simd)
{
    if (simd == TSR_SIMD_AUTO || tsr_simd_supported(simd))
        return;
    char buffer[64];
    text allowed = text_in(buffer, sizeof buffer);
    for (tsr_simd other = TSR_SIMD_SCALAR; other <= tsr_simd_best(); other++)
        text_add(&allowed, ", %s", options_simd_name(other));
    fail("option simd: this CPU lacks %s; allowed: auto%s", options_simd_name(simd), buffer);
}

static bool may_adapt(void)
{
    return !state.options.frames && !this_demo.fixed_quality;
}

static void load_scene(void)
{
    const tsr_surface *screen = &platform_describe()->screen;
    uint32_t width = screen->pixels ? MIN(screen->width, TSR_MAX_SIZE) : state.options.size[0];
    uint32_t height = screen->pixels ? MIN(screen->height, TSR_MAX_SIZE) : state.options.size[1];

    state.playing = &this_demo;
    state.scene = this_demo.name;
    state.target = (tsr_surface){.width = width, .height = height};
    state.aspect = (float)width / (float)height;
    state.quality = adapt_quality(&adaptation);
    state.limits =
        (tsr_limits){width, height, jobs_cpu_count(), DEFAULT_DRAWS, state.options.bin_memory};

    /* The scene comes first, so that if memory is short the message can give the whole need. */
    size_t surfaces = output_memory(width, height, may_adapt());
    memory_expect(surfaces + frame_memory(&state));
    output_announce("Building the scene...");
    if (this_demo.setup)
        this_demo.setup(&state);
    memory_require(surfaces + frame_memory(&state));
    output_init(width, height, may_adapt());
    frame_init(&state);
}

/* ---- One frame ---- */

static bool adapts(void)
{
    return may_adapt() && state.options.adapt && !state.playing->fixed_quality;
}

static void set_the_stage(void)
{
    const demo *before = state.playing;
    if (this_demo.direct)
        this_demo.direct(&state);
    if (state.playing != before) {
        user.moves = (camera_moves){0};
        adapt_restart(&adaptation);
    }

    demo_quality old = state.quality;
    state.quality = adapt_quality(adapts() ? &adaptation : &(adapter){0});
    if (state.quality.scale != old.scale || state.quality.level != old.level)
        results_report_quality(&state);

    state.time = (float)(state.frame - state.first_frame) / FRAME_RATE;
    state.target = output_target(state.quality.scale);
    if (state.playing->fly)
        state.subject.home = state.playing->fly(&state);
    controls_place_camera(&user, &state);
    if (state.playing->prepare)
        state.playing->prepare(&state);
}

/* The time since `*since`, which then becomes now. */
static uint64_t lap(uint64_t *since)
{
    uint64_t before = *since;
    *since = platform_nanoseconds();
    return *since - before;
}

/* Returns what is on the screen. */
static const tsr_surface *show_frame(bool hashed)
{
    meters_start_frame();
    frame_draw(&state);
    const meters *readings = meters_end_frame(state.options.pause && !state.options.frames);

    uint64_t clock = platform_nanoseconds();
    if (hashed) {
        totals.hash = tsr_surface_hash(&state.target);
        totals.hash_time = lap(&clock);
    }

    if (state.options.hud) {
        overlay_paint(&state);
        if (state.playing->paint)
            state.playing->paint(&state);
    }
    const tsr_surface *shown = output_enlarge(&state.target);
    if (state.options.hud)
        dashboard_draw(shown, &state, readings, &user);
    if (platform_describe()->bare_metal)
        pointer_draw(shown, &state.input);
    totals.hud_time += lap(&clock);

    output_present();
    totals.present_time += lap(&clock);
    return shown;
}

/* Returns whether there was any. A fixed run takes none but the key that leaves. */
static bool take_input(const tsr_surface *shown)
{
    static input_state ignored;
    bool live = !state.options.frames, any = false;
    for (platform_input input; input_next(live ? &state.input : &ignored, &input); any = true) {
        if (controls_is_quit(&input))
            platform_finish(EXIT_REBOOT, shown);
        if (live)
            controls_apply(&user, &state, &input, platform_nanoseconds());
    }
    return any;
}

/* ---- The two kinds of run ---- */

static _Noreturn void run_fixed(void)
{
    const tsr_surface *shown = NULL;
    for (uint32_t frame = 0; frame < state.options.frames; frame++) {
        take_input(shown);
        state.frame = frame;
        set_the_stage();
        shown = show_frame(frame == state.options.frames - 1);
        timing_add(&totals.frame_times, state.trace.end - state.trace.start);
        totals.bin_overflows += state.trace.stats.bin_overflows;
        if (state.options.spans)
            results_report_spans(&state, &totals);
    }
    if (this_demo.finish)
        this_demo.finish(&state);
    results_report(&state, &totals);
    platform_finish(state.options.exit, shown);
}

static uint64_t time_of_frame(uint64_t frame)
{
    return (frame * SECOND + FRAME_RATE - 1) / FRAME_RATE;
}

static void wait_until(uint64_t due, const tsr_surface *shown)
{
    for (take_input(shown); platform_nanoseconds() < due; take_input(shown))
        platform_idle_until(due);
}

/* With no frames there are no jobs, so every CPU halts. */
static void wait_for_the_user(const tsr_surface *shown)
{
    while (!take_input(shown) && !controls_steer(&user, &state, platform_nanoseconds()))
        platform_idle_until(state.input.repeating ? state.input.next_repeat : UINT64_MAX);
}

static _Noreturn void run_in_real_time(void)
{
    uint64_t epoch = platform_nanoseconds(); /* When frame 0 was, or would be after the pauses. */
    for (;;) {
        set_the_stage();
        uint64_t start = platform_nanoseconds();
        const tsr_surface *shown = show_frame(false);
        if (state.options.pause) {
            wait_for_the_user(shown);
            wait_until(start + SECOND / FRAME_RATE, shown);
            epoch = platform_nanoseconds() - time_of_frame(state.frame);
        } else {
            if (adapts())
                adapt_to_frame(&adaptation, platform_nanoseconds() - start, shown->height,
                               platform_describe()->emulated);
            wait_until(epoch + time_of_frame(state.frame + 1), shown);
            if (!state.options.pause)
                state.frame = (uint32_t)((platform_nanoseconds() - epoch) * FRAME_RATE / SECOND);
        }
        controls_steer(&user, &state, platform_nanoseconds());
    }
}

void program_main(const char *command_line)
{
    const platform_machine *machine = platform_describe();
    read_options(command_line);
    check_simd(state.options.simd);
    jobs_start(state.options.cpus ? state.options.cpus : MAX(machine->cpus_found, 1));

    uint64_t clock = platform_nanoseconds();
    load_scene();
    totals.load_time = lap(&clock);

    if (machine->bare_metal)
        results_report_boot(&state);
    if (state.options.frames)
        run_fixed();
    run_in_real_time();
}
