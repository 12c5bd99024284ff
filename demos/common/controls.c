#include "demos/common/controls.h"

#include "demos/common/frame.h"

#define FEEDBACK_TIME (3 * SECOND / 2)

static void next_cpu_count(demo_state *state)
{
    jobs_set_cpu_limit(jobs_cpu_limit() == jobs_cpu_count() ? 1 : 2 * jobs_cpu_limit());
    state->options.cpus = jobs_cpu_limit();
}

static void next_simd(demo_state *state)
{
    tsr_simd best = tsr_simd_best();
    tsr_simd now = demo_settings(state).simd;
    state->options.simd = now == TSR_SIMD_AUTO || now == best ? TSR_SIMD_SCALAR : now + 1;
}

static void next_frame(demo_state *state)
{
    state->options.pause = true;
    state->options.step = 0;
    state->frame++;
}

static void next_tile(demo_state *state)
{
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < state->trace.event_count; i++)
        tiles += frame_event_is_area(&state->trace, &state->trace.events[i]);
    state->options.pause = true;
    state->options.step = tiles && state->options.step >= tiles ? 0 : state->options.step + 1;
}

static const demo_key common_keys[] = {
    {'c', "CPUs in use", next_cpu_count},
    {'i', "instruction set", next_simd},
    {'n', "next frame", next_frame},
    {'.', "next tile", next_tile},
    {0},
};

/* The common options, with keys for the effects if the demo has them. */
static scene_option_table common_options(demo_state *state)
{
    scene_option_table table = scene_options_table(&state->options);
    for (option *entry = table.entries; entry->name && this_demo.has_effects; entry++) {
        if (entry->value == &state->options.shading || entry->value == &state->options.shadows) {
            entry->key = entry->value == &state->options.shading ? 'l' : 'k';
            entry->help = entry->name;
        }
    }
    return table;
}

static bool press_key(const demo_key *keys, int key, demo_state *state)
{
    for (; keys && keys->key; keys++) {
        if (keys->key == key) {
            keys->press(state);
            return true;
        }
    }
    return false;
}

static bool step_option(const option *entries, int key, controls *input_state)
{
    for (; entries && entries->name; entries++) {
        if (entries->key == key) {
            option_step(entries);
            text feedback = text_in(input_state->feedback, sizeof input_state->feedback);
            text_add(&feedback, "%s=", entries->name);
            option_print(entries, &feedback);
            if (key != ' ' && key != 'h') /* Those two speak for themselves. */
                input_state->feedback_until = platform_nanoseconds() + FEEDBACK_TIME;
            return true;
        }
    }
    return false;
}

bool controls_is_quit(const platform_input *input)
{
    return input->kind == INPUT_QUIT || (input->kind == INPUT_KEY && input->key == KEY_ESCAPE);
}

void controls_apply(controls *input_state, demo_state *state, const platform_input *input)
{
    int key = input->key == KEY_F1 ? 'h' : input->key;

    scene_option_table common = common_options(state);
    input_state->feedback_until = 0;
    bool taken =
        input->kind == INPUT_KEY && key &&
        (press_key(this_demo.keys, key, state) ||
         step_option(this_demo.options, key, input_state) || press_key(common_keys, key, state) ||
         step_option(common.entries, key, input_state));
    if (!taken)
        camera_move(&input_state->moves, &state->camera, input);
    if (key != '.')
        state->trace.event_count = 0; /* They may no longer fit the picture. */
    if (!state->options.pause)
        state->options.step = 0;
}

static void list_key(hud *panel, int key, uint32_t color, const char *help)
{
    hud_row(panel, help ? help : "", color, key == ' ' ? "space" : "%c", key);
}

static void list_keys(hud *panel, const demo_key *keys, const option *entries, uint32_t color)
{
    for (; keys && keys->key; keys++)
        list_key(panel, keys->key, color, keys->help);
    for (; entries && entries->name; entries++)
        if (entries->key)
            list_key(panel, entries->key, color, entries->help);
}

void controls_list(demo_state *state, hud *panel)
{
    scene_option_table common = common_options(state);
    list_keys(panel, this_demo.keys, this_demo.options, HUD_WARNING);
    list_keys(panel, common_keys, common.entries, HUD_ACCENT);
    hud_row(panel, "turn", HUD_ACCENT, "arrows");
    hud_row(panel, "zoom", HUD_ACCENT, "+ -");
    hud_row(panel, "walk", HUD_ACCENT, "w a s d");
    hud_row(panel, "rise, sink", HUD_ACCENT, "PgUp PgDn");
    hud_row(panel, "reset the camera", HUD_ACCENT, "Backspace");
    hud_row(panel, platform_describe()->bare_metal ? "reboot to the menu" : "quit", HUD_ACCENT,
            "Esc");
}
