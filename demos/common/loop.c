/* The program that every demo is: start up, then draw a fixed number of frames or play. */
#include "demos/common/adapt.h"
#include "demos/common/dashboard.h"
#include "demos/common/frame.h"
#include "demos/common/output.h"
#include "demos/common/overlay.h"
#include "demos/common/results.h"
#include "demos/common/usage.h"

#define FRAME_RATE 60
#define DEFAULT_ORBIT 0.25 /* Degrees a frame. */
#define DEFAULT_DRAWS 1024

static demo_state state;
static controls input_state;
static adapter adaptation;
static results totals;

/* ---- Starting ---- */

static void read_options(const char *command_line)
{
    const platform_machine *machine = platform_describe();
    scene_options *options = &state.options;
    char buffer[768];
    text error = text_in(buffer, sizeof buffer);

    *options = scene_options_default(machine->bare_metal || machine->has_keyboard);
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

    if (!option_is_set(options->orbit))
        options->orbit = this_demo.fly || option_is_set(options->eye[0]) ? 0 : DEFAULT_ORBIT;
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

static void set_the_stage(void)
{
    state.time = (float)state.frame / FRAME_RATE;
    state.quality = adapt_quality(&adaptation);
    state.target = output_target(state.quality.scale);
    if (this_demo.fly)
        state.subject.home = this_demo.fly(&state);
    state.camera = camera_place(&state.subject, &state.options, &input_state.moves,
                                state.frame * state.options.orbit, state.aspect);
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
    set_the_stage();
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
        if (this_demo.paint)
            this_demo.paint(&state);
    }
    const tsr_surface *shown = output_enlarge(&state.target);
    if (state.options.hud)
        dashboard_draw(shown, &state, readings, &input_state);
    totals.hud_time += lap(&clock);

    output_present();
    totals.present_time += lap(&clock);
    return shown;
}

/* Returns whether there was any. A fixed run takes none but the key that leaves. */
static bool take_input(const tsr_surface *shown)
{
    bool any = false;
    for (platform_input input; platform_poll(&input); any = true) {
        if (controls_is_quit(&input))
            platform_finish(EXIT_REBOOT, shown);
        if (!state.options.frames)
            controls_apply(&input_state, &state, &input);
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
        if (this_demo.prepare)
            this_demo.prepare(&state);
        shown = show_frame(frame == state.options.frames - 1);
        timing_add(&totals.frame_times, state.trace.end - state.trace.start);
        totals.bin_overflows += state.trace.stats.bin_overflows;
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

static _Noreturn void run_in_real_time(void)
{
    uint64_t epoch = platform_nanoseconds(); /* When frame 0 was, or would be after the pauses. */
    for (;;) {
        if (this_demo.prepare)
            this_demo.prepare(&state);
        uint64_t start = platform_nanoseconds();
        const tsr_surface *shown = show_frame(false);
        bool was_paused = state.options.pause;

        if (!may_adapt() || !state.options.adapt)
            adaptation = (adapter){0};
        else if (!was_paused)
            adapt_to_frame(&adaptation, platform_nanoseconds() - start);

        /* With no frames there are no jobs, so every CPU halts. */
        uint64_t due = was_paused ? UINT64_MAX : epoch + time_of_frame(state.frame + 1);
        while (!(take_input(shown) && was_paused) && platform_nanoseconds() < due)
            platform_idle_until(MIN(due, platform_nanoseconds() + SECOND));

        if (was_paused)
            epoch = platform_nanoseconds() - time_of_frame(state.frame);
        else if (!state.options.pause)
            state.frame = (uint32_t)((platform_nanoseconds() - epoch) * FRAME_RATE / SECOND);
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
