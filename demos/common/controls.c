#include "demos/common/controls.h"

#include "demos/common/frame.h"

#define FEEDBACK_TIME (3 * SECOND / 2)
#define DEFAULT_ORBIT 0.25 /* Degrees a frame. */

#define TAP_TIME (SECOND / 30)    /* What a press counts for, however short it is. */
#define LONGEST_STEP (SECOND / 2) /* After a stall, the key may have been up for most of it. */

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
    for (option *entry = table.entries; entry->name && state->playing->has_effects; entry++) {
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

static bool step_option(const option *entries, int key, controls *user, uint64_t now)
{
    for (; entries && entries->name; entries++) {
        if (entries->key == key) {
            option_step(entries);
            text feedback = text_in(user->feedback, sizeof user->feedback);
            text_add(&feedback, "%s=", entries->name);
            option_print(entries, &feedback);
            if (key != ' ' && key != 'h') /* Those two speak for themselves. */
                user->feedback_until = now + FEEDBACK_TIME;
            return true;
        }
    }
    return false;
}

void controls_place_camera(const controls *user, demo_state *state)
{
    const scene_options *options = &state->options;
    double orbit = options->orbit;
    const bool is_placed =
        state->playing->fly || state->subject.stands_still || option_is_set(options->eye[0]);
    if (!option_is_set(orbit))
        orbit = is_placed ? 0 : DEFAULT_ORBIT;
    state->camera = camera_place(&state->subject, options, &user->moves,
                                 (state->frame - state->first_frame) * orbit, state->aspect);
}

static bool steer(controls *user, demo_state *state, int key, uint64_t nanoseconds)
{
    if (!camera_steer(&user->moves, &state->camera, key, (float)nanoseconds / SECOND))
        return false;
    controls_place_camera(user, state);
    state->trace.event_count = 0;
    return true;
}

bool controls_steer(controls *user, demo_state *state, uint64_t now)
{
    bool any = false;
    for (int key = 0; key < TSR_KEY_COUNT; key++) {
        uint64_t *until = &user->steered_until[key];
        if (!key_set_has(&state->input.held, key))
            *until = 0;
        if (*until && *until < now) {
            steer(user, state, key, MIN(now - *until, LONGEST_STEP));
            *until = now;
        }
        any |= *until != 0;
    }
    return any;
}

/* A demo's own keys come first. Only those that step through something repeat. */
static void press(controls *user, demo_state *state, int key, bool repeated, uint64_t now)
{
    const demo *playing = state->playing;
    scene_option_table common = common_options(state);
    user->feedback_until = 0;
    bool taken = press_key(playing->keys, key, state) ||
                 (playing != &this_demo && press_key(this_demo.keys, key, state)) ||
                 (!repeated && step_option(playing->options, key, user, now)) ||
                 press_key(common_keys, key, state) ||
                 (!repeated && step_option(common.entries, key, user, now));
    if (!taken && key == '\b')
        user->moves = (camera_moves){0};
    else if (!taken && !repeated && steer(user, state, key, TAP_TIME))
        user->steered_until[key] = now + TAP_TIME;
}

/* Returns whether a button is down. */
static bool drag(controls *user, const demo_state *state, int dx, int dy)
{
    const key_set *held = &state->input.held;
    bool left = key_set_has(held, TSR_BUTTON_LEFT);
    float height = (float)state->target.height * 100 / (float)state->quality.scale;
    if (key_set_has(held, TSR_BUTTON_RIGHT) || key_set_has(held, TSR_BUTTON_MIDDLE) ||
        (left && key_set_has(held, TSR_KEY_SHIFT)))
        camera_pan(&user->moves, &state->camera, (float)dx / height, (float)dy / height);
    else if (left)
        camera_turn(&user->moves, &state->camera, (float)dx / height, (float)dy / height);
    else
        return false;
    return true;
}

void controls_apply(controls *user, demo_state *state, const tsr_input *input, uint64_t now)
{
    int key = input->key == TSR_KEY_F1 ? 'h' : input->key;
    if (input->kind == TSR_INPUT_PRESS || input->kind == TSR_INPUT_REPEAT)
        press(user, state, key, input->kind == TSR_INPUT_REPEAT, now);
    else if (input->kind == TSR_INPUT_WHEEL)
        camera_zoom(&user->moves, &state->camera, (float)input->dy);
    else if (input->kind != TSR_INPUT_MOVE || !drag(user, state, input->dx, input->dy))
        return;

    controls_place_camera(user, state); /* The next move, in this same frame, starts from here. */
    if (key != '.')
        state->trace.event_count = 0; /* They may no longer fit the picture. */
    if (!state->options.pause)
        state->options.step = 0;
}

static void list_key(hud *panel, int key, uint32_t color, const char *help)
{
    hud_row(panel, help ? help : "", color, key == ' ' ? "space" : key == '\t' ? "Tab" : "%c", key);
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
    list_keys(panel, state->playing->keys, state->playing->options, HUD_WARNING);
    if (state->playing != &this_demo)
        list_keys(panel, this_demo.keys, NULL, HUD_GOOD);
    list_keys(panel, common_keys, common.entries, HUD_ACCENT);
    hud_row(panel, "turn", HUD_ACCENT, "arrows, drag");
    hud_row(panel, "pan", HUD_ACCENT, "right drag");
    hud_row(panel, "zoom", HUD_ACCENT, "+ -, wheel");
    hud_row(panel, "walk", HUD_ACCENT, "w a s d");
    hud_row(panel, "rise, sink", HUD_ACCENT, "PgUp PgDn");
    hud_row(panel, "reset the camera", HUD_ACCENT, "Backspace");
    hud_row(panel, platform_describe()->bare_metal ? "reboot to the menu" : "quit", HUD_ACCENT,
            "Esc");
}
