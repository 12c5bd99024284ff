/* The other demos in turn, each with a caption. The build gives each one's `this_demo` its name. */
#include "demos/common/demo.h"

#define FRAME_RATE 60

extern const demo bands_demo, binning_demo, city_demo, clear_demo, glass_demo, model_demo,
    race_demo, triangle_demo;

static const struct act {
    const demo *demo;
    uint32_t seconds;
    const char *options; /* After the demo's defaults, and before the command line. */
    const char *caption[2];
} acts[] = {
    {&city_demo,
     24,
     "",
     {"No GPU and no operating system: the CPUs draw every pixel of this.",
      "The meters at the top show how busy each of them is."}},
    {&clear_demo,
     10,
     "",
     {"A frame is cut into tiles, and each is a job in one shared queue.",
      "A tile has the colour of the CPU that took it. Watch the owners change."}},
    {&triangle_demo,
     18,
     "",
     {"One triangle, magnified. A pixel is drawn if its centre passes three",
      "edge tests. Whole tiles pass or fail them first, by one corner."}},
    {&binning_demo,
     14,
     "",
     {"Each triangle is first sorted into the bins of the tiles that it touches.",
      "Red tiles hold thousands. Long slivers enter only the tiles on their way."}},
    {&bands_demo,
     14,
     "",
     {"Bands of rows are the other safe way to share a frame.",
      "The panel measures how much faster all the CPUs are than one."}},
    {&race_demo,
     22,
     "slow=on",
     {"On the left, CPUs share pixels and lose work. On the right, each tile has",
      "one owner. The magnifier plays two racing jobs in slow motion."}},
    {&glass_demo,
     14,
     "",
     {"These shapes pass through each other, so no order of draws is right.",
      "Look where they cross: the layers are sorted in each pixel."}},
    {&model_demo,
     14,
     "shading=pbr",
     {"Your own model boots the same way: tessera run my-model.glb",
      "Drag to turn it, roll the wheel to zoom, or walk with w a s d."}},
};

#define ACT_COUNT COUNT_OF(acts)

/* What each demo's setup left, and the options that it would have by itself. */
static struct {
    camera_subject subject;
    scene_options options;
} stages[ACT_COUNT];

static uint32_t first_act = 1;
static uint32_t act, act_start; /* The one that plays, and its first frame. */
static bool act_is_staged;

static const option options[] = {
    {"act", OPTION_INTEGER, &first_act, .min = 1, .max = (uint32_t)ACT_COUNT,
     .meaning = "the demo to begin with, by its place in the tour"},
    {0},
};

static scene_options options_of(const struct act *which, const demo_state *state)
{
    char ignored[1];
    text error = text_in(ignored, sizeof ignored);
    scene_options result = state->options;
    const char *defaults = which->demo->defaults;
    scene_options_parse(&result, which->demo->options, defaults ? defaults : "", &error);
    scene_options_parse(&result, which->demo->options, which->options, &error);
    scene_options_parse(&result, NULL, state->command_line, &error);
    result.animation[0] = '\0'; /* That is for a menu's other entries: the bunny has none. */
    return result;
}

/* All are built at the start, so that no act keeps the viewer waiting. */
static void setup(demo_state *state)
{
    const demo_state start = *state;
    tsr_limits most = state->limits;
    for (size_t i = 0; i < ACT_COUNT; i++) {
        state->options = options_of(&acts[i], &start);
        if (acts[i].demo->setup)
            acts[i].demo->setup(state);
        stages[i].subject = state->subject;
        stages[i].options = state->options;
        most.width = MAX(most.width, state->limits.width);
        most.height = MAX(most.height, state->limits.height);
        most.draws = MAX(most.draws, state->limits.draws);
        most.bin_bytes = MAX(most.bin_bytes, state->limits.bin_bytes);
        *state = start;
    }
    state->limits = most;
    act = first_act - 1;
}

static uint32_t frames_of_act(void)
{
    return acts[act].seconds * FRAME_RATE;
}

static void next_act(uint32_t first_frame)
{
    act = (act + 1) % ACT_COUNT;
    act_start = first_frame;
    act_is_staged = false;
}

/* Only the options that make a demo's look change with it. The rest stay as the viewer left them.
 */
static void direct(demo_state *state)
{
    while (state->frame - act_start >= frames_of_act())
        next_act(act_start + frames_of_act());
    if (act_is_staged)
        return;
    act_is_staged = true;

    const scene_options *own = &stages[act].options;
    state->options.shading = own->shading;
    state->options.shadows = own->shadows;
    state->options.msaa = own->msaa;
    state->options.background = own->background;
    state->options.overlay = own->overlay;
    state->options.strategy = own->strategy;
    state->options.tile = own->tile;
    state->options.bin_memory = own->bin_memory;
    state->options.orbit = own->orbit;
    state->subject = stages[act].subject;
    state->playing = acts[act].demo;
    state->first_frame = act_start;
    state->trace = (demo_trace){0};
}

static void skip(demo_state *state)
{
    next_act(state->frame);
}

static void draw_caption(demo_state *state, hud *display)
{
    const struct act *playing = &acts[act];
    int32_t column = display->column, row = display->row;
    tsr_rect panel = {display->free.x, display->free.y, display->free.width, 2 * row + column};
    display->free.y += panel.height + column / 2;
    display->free.height -= panel.height + column / 2;
    hud_panel(display, panel);

    int32_t top = panel.y + column / 2, indent = 11 * column;
    hud_text(display, panel.x + column, top, HUD_LEFT, HUD_WARNING, "%s", playing->demo->name);
    hud_text(display, panel.x + column, top + row, HUD_LEFT, HUD_DIM, "%u of %zu", act + 1,
             ACT_COUNT);
    for (int32_t line = 0; line < 2; line++)
        hud_text(display, panel.x + indent, top + line * row, HUD_LEFT, HUD_TEXT, "%s",
                 playing->caption[line]);

    int32_t played = (int32_t)((state->frame - act_start) * panel.width / frames_of_act());
    tsr_fill_rect(
        &display->surface,
        (tsr_rect){panel.x, panel.y + panel.height - display->scale, played, display->scale},
        HUD_WARNING);
}

static void report_act(const demo_state *state, report *result)
{
    report_text(result, "act", state->playing->name);
}

const demo this_demo = {
    .name = "tour",
    .options = options,
    .keys = (const demo_key[]){{'\t', "next demo", skip}, {0}},
    .has_effects = true,
    .setup = setup,
    .direct = direct,
    .caption = draw_caption,
    .report = report_act,
};
