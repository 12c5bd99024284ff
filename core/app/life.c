#include "core/app/life.h"

#include "core/app/frames.h"
#include "core/app/output.h"
#include "core/app/render.h"
#include "core/app/usage.h"
#include "core/fail.h"
#include "core/jobs.h"
#include "core/memory.h"
#include "core/tasks.h"

#define DEFAULT_DRAWS 1024

/* A program need define neither. */
#pragma weak app_describe_client
#pragma weak tsr_app_name

static char given_name[256];

static const option plain_options[] = {
    {"name", OPTION_TEXT, given_name, .max = sizeof given_name,
     .meaning = "the program's name in the HUD and the reports, if it gives itself none"},
    {0},
};

static void read_options(const char *command_line)
{
    const platform_machine *machine = platform_describe();
    const app_client *client = &app.client;
    scene_options *options = &app.options;
    char buffer[768];
    text error = text_in(buffer, sizeof buffer);

    *options = scene_options_default(machine->bare_metal || machine->has_window);
    options->fill = scene_options_has_size(command_line);
    bool good = scene_options_parse(options, client->options,
                                    client->defaults ? client->defaults : "", &error) &&
                scene_options_parse(options, client->options, command_line, &error);
    if (good && options->list_options)
        usage_report(client);
    if (good && options->check)
        platform_finish(options->exit, NULL);

    /* A kernel needs its screen to show the error. A process opens no window before it must. */
    if (machine->bare_metal || (good && client->setup))
        platform_prepare_screen(options->write_combining);
    fail_set_exit(good || machine->bare_metal ? options->exit : EXIT_USAGE);
    if (!good)
        fail("%s", buffer);
    app.command_line = command_line;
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

static void set_defaults(void)
{
    const tsr_surface *screen = &platform_describe()->screen;
    app.width = screen->pixels ? MIN(screen->width, TSR_MAX_SIZE) : app.options.size[0];
    app.height = screen->pixels ? MIN(screen->height, TSR_MAX_SIZE) : app.options.size[1];
    app.scene = &tsr_app_name ? tsr_app_name : *given_name ? given_name : "program";
    app.frame.aspect = (float)app.width / (float)app.height;
    app.frame.place = (tsr_rect){0, 0, (int32_t)app.width, (int32_t)app.height};
    app.input = (input_state){.x = (int)app.width / 2, .y = (int)app.height / 2};
    app.quality = adapt_quality(&app.adaptation);
    app.settings = app_settings(&app.options, &app.quality);
    app.keeps_events = app.options.spans;
    app.holds_quality = !app.options.adapt;
    app.limits = (tsr_limits){app.width, app.height, jobs_cpu_count(), DEFAULT_DRAWS,
                              app.options.bin_memory};
}

/* The scene comes first, so that if memory is short the message can give the whole need. */
static void set_up_client(void)
{
    memory_expect(frames_memory() + render_memory());
    output_announce("Building the scene...");
    app.client.setup();
    memory_require(frames_memory() + render_memory());
    frames_reserve();
    render_reserve();
}

void app_start(const char *command_line)
{
    app.client = (app_client){.defaults = "hud=off", .options = plain_options};
    if (&app_describe_client)
        app_describe_client(&app.client);
    read_options(command_line);
    check_simd(app.options.simd);
    jobs_start(app.options.cpus ? app.options.cpus : MAX(platform_describe()->cpus_found, 1));

    app.started = platform_nanoseconds();
    set_defaults();
    if (app.client.setup)
        set_up_client();
    frames_totals.load_time = platform_nanoseconds() - app.started;
    if (platform_describe()->bare_metal)
        results_report_boot();
}

tsr_app_run tsr_app_describe(void)
{
    return (tsr_app_run){
        .width = app.width,
        .height = app.height,
        .fill = app.options.fill,
        .frames = app.options.frames,
        .settings = app.settings,
        .run_tasks = tasks_run,
    };
}

void tsr_app_fail(const char *message)
{
    fail("%s", message);
}

void app_exit(int status)
{
    if (status != 0)
        fail("the program exited with status %d", status);
    const tsr_surface *shown = frames_finish();
    if (app.client.finish && !frames_were_quit())
        app.client.finish();
    results_report(&frames_totals);
    platform_finish(frames_were_quit() ? EXIT_REBOOT : app.options.exit, shown);
}
