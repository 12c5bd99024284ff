/*
 * tessera-bench makes one kind of measurement of one scene at one CPU count, because Mesa fixes its
 * threads when it starts. `./tessera bench` runs it for each, and works out the ratios.
 */
#include <string.h>

#include "core/fail.h"
#include "core/jobs.h"
#include "measure.h"
#include "scenes.h"

#define DEFAULT_FRAMES 40

typedef enum measurement {
    MEASURE_SPEED,
    MEASURE_SCENE_COSTS,
    MEASURE_FIXED_COSTS,
} measurement;

static measurement measure;
static built_in scene_choice;
static char only_cost[32];
static bool sweep, cpu_time;
static bool with_llvmpipe = true;

static const option bench_options[] = {
    {"measure", OPTION_CHOICE, &measure, .choices = "speed scene-costs fixed-costs"},
    {"scene", OPTION_CHOICE, &scene_choice, .choices = BUILT_IN_NAMES, .internal = true},
    {"cost", OPTION_TEXT, only_cost, .max = sizeof only_cost, .internal = true},
    {"sweep", OPTION_SWITCH, .value = &sweep, .internal = true},
    {"llvmpipe", OPTION_SWITCH, .value = &with_llvmpipe, .internal = true},
    {"cpu-time", OPTION_SWITCH, .value = &cpu_time},
    {0},
};

/* The benchmark has no HUD and no clock to stop, so it could only ignore these. */
static void refuse_display_options(const scene_options *options)
{
    const struct {
        const char *name;
        bool given;
    } unusable[] = {
        {"hud", options->hud},     {"overlay", options->overlay != OVERLAY_NONE},
        {"stats", options->stats}, {"keys", options->keys},
        {"step", options->step},   {"pause", options->pause},
    };
    for (size_t i = 0; i < COUNT_OF(unusable); i++)
        if (unusable[i].given)
            fail("option %s does not apply: the benchmark shows no frames", unusable[i].name);
    if (options->look == LOOK_STUDIO || options->background != BACKGROUND_UNSET ||
        (*options->animation && strcmp(options->animation, "off") != 0))
        fail("the benchmark draws still models in the plain look: leave out look, background and "
             "animation");
}

static scene_options read_options(const char *command_line)
{
    scene_options options = scene_options_default(false);
    options.frames = DEFAULT_FRAMES;

    char message[512];
    text error = text_in(message, sizeof message);
    fail_set_exit(EXIT_USAGE);
    if (!scene_options_parse(&options, bench_options, command_line, &error))
        fail("%s", message);
    refuse_display_options(&options);
    if (cpu_time && options.cpus != 1)
        fail("option cpu-time adds up every thread, so it needs cpus=1");
    fail_set_exit(EXIT_HOLD);

    if (!tsr_simd_supported(options.simd))
        fail("this CPU lacks simd=%s", options_simd_name(options.simd));
    if (!option_is_set(options.orbit))
        options.orbit = option_is_set(options.eye[0]) ? 0 : 0.25;
    return options;
}

static scene choose_scene(void)
{
    const platform_machine *machine = platform_describe();
    return machine->model ? scene_from_file(machine->model, machine->model_size)
                          : scene_built_in(scene_choice);
}

void program_main(const char *command_line)
{
    scene_options options = read_options(command_line);
    if (options.check)
        platform_finish(EXIT_HOLD, NULL);
    options.cpus = jobs_start(options.cpus ? options.cpus : platform_describe()->cpus_found);

    if (cpu_time)
        turns_use_cpu_time();
    if (measure == MEASURE_SPEED)
        measure_speed(choose_scene(), options, sweep, with_llvmpipe);
    else if (measure == MEASURE_SCENE_COSTS)
        measure_scene_costs(choose_scene(), options, only_cost);
    else
        measure_fixed_costs(options, only_cost);
    platform_finish(EXIT_HOLD, NULL);
}
