/*
 * One scene twice. On the right each tile has one owner. On the left, with the HUD on, every
 * triangle in every tile is a job of its own, and each pixel that goes wrong is coloured by cause.
 */
#include "demos/common/demo.h"
#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "demos/common/shapes.h"
#include "race_magnifier.h"

#define SHARDS 1700
#define MARKS 24
#define MARK_NANOSECONDS 1000000000u

static const struct {
    const char *name, *caption;
    uint32_t color;
} defect_styles[DEFECT_COUNT] = {
    {"depth race", "Two CPUs test a pixel, then both write.", RACED_COLOR},
    {"dropped jobs", "The queue is full, and nobody checks.", 0xffffb52e},
    {"bin overflow", "Entries past the 4,096th just vanish.", 0xffc27bff},
};

static unsafe_scene scene = {.triangle_count = SHARDS, .defects = {true, true, true}};
static tsr_vec3 corners[3 * SHARDS];
static uint32_t colors[1 + SHARDS] = {PAINT_NIGHT}; /* By an unsafe_pixel's numbers. */
static uint32_t tinted[DEFECT_COUNT][1 + SHARDS];   /* The same, where a defect lost the shard. */
static tsr_mat4 spin;
static tsr_draw garland;

static bool magnifier = true, slow;
static uint32_t replayed_pixels;

static unsafe_counts counts;
static _Atomic uint32_t wrong_pixels[DEFECT_COUNT]; /* In the latest frame. */
static uint64_t total_pixels[DEFECT_COUNT];
static uint64_t started, frames_painted;

/* A race is a few pixels for one frame, so the latest ones are ringed for a while. */
static struct mark {
    float x, y; /* As shares of the target. */
    uint64_t until;
} marks[MARKS];
static _Atomic uint32_t a_raced_pixel;

/* Shards along a trefoil, each overlapping the one before: neighbours in the queue share pixels. */
static void setup(demo_state *state)
{
    static const tsr_material material = {.unlit = true, .double_sided = true};
    shape_builder builder = {0};
    random_source source = {3};
    for (uint32_t i = 0; i < SHARDS; i++) {
        float along = (float)i / SHARDS;
        tsr_vec3 out = shape_circle(2 * along), lobe = shape_circle(3 * along);
        float radius = 1 + 0.47f * lobe.z;
        tsr_vec3 centre = {radius * out.x, radius * out.z, 0.5f * lobe.x};
        centre = tsr_vec3_add(centre, tsr_vec3_scale(random_direction(&source), 0.07f));

        tsr_vec3 normal = random_direction(&source);
        tsr_vec3 side = tsr_vec3_normalize(tsr_vec3_cross(normal, random_direction(&source)));
        tsr_vec3 *shard = &corners[3 * i];
        for (int k = 0; k < 3; k++) {
            tsr_vec3 spoke = tsr_mat4_point(tsr_mat4_rotation(normal, tsr_radians(120 * k)), side);
            shard[k] = tsr_vec3_add(centre, tsr_vec3_scale(spoke, 0.25f));
        }

        uint32_t hue = paint_mix(paint_hue(5), paint_hue(3), 0.5f + 0.5f * lobe.z);
        float light = normal.z * normal.z;
        uint32_t shaded = paint_mix(PAINT_NIGHT, hue, 0.5f + 0.35f * light + 0.25f * lobe.x);
        builder.color = colors[i + 1] = paint_mix(shaded, PAINT_IVORY, 2.5f * (light - 0.75f));
        for (int cause = 0; cause < DEFECT_COUNT; cause++)
            tinted[cause][i + 1] =
                paint_mix(PAINT_NIGHT, defect_styles[cause].color,
                          cause == DEFECT_RACE ? 1 : 0.4f + 0.45f * light + 0.2f * lobe.x);
        shape_triangle(&builder, shard[0], shard[1], shard[2]);
    }
    garland = (tsr_draw){.mesh = shape_pack(&builder), .material = &material, .transforms = &spin};
    state->subject.home =
        (camera){{0, -0.36f, 9.6f}, {0, -0.36f, 0}, .fov = 32, .near = 1, .far = 40};
    unsafe_setup((state->target.width + 1) / 2, state->target.height);
    started = platform_nanoseconds();
}

static void draw(demo_state *state)
{
    int32_t left_width = (int32_t)state->target.width / 2;
    tsr_rect right = {left_width, 0, (int32_t)state->target.width - left_width,
                      (int32_t)state->target.height};

    tsr_vec3 sway = {tsr_sin(0.31f * state->time), tsr_cos(0.31f * state->time), 0};
    spin = tsr_mat4_multiply(tsr_mat4_rotation(sway, 0.4f),
                             tsr_mat4_rotation((tsr_vec3){0, 0, 1}, 0.2f * state->time));

    /* A narrow half shrinks the scene to fit. */
    float aspect = (float)right.width / (float)right.height;
    float fit = aspect < 0.75f ? aspect / 0.75f : 1;
    tsr_pass pass = demo_pass(state, &garland, 1);
    pass.viewport_rect = &right;
    pass.clear_color = PAINT_NIGHT;
    pass.view_projection = tsr_mat4_multiply(tsr_mat4_scaling((tsr_vec3){fit, fit, 1}),
                                             camera_view_projection(&state->camera, aspect));
    demo_render(state, &pass, 1);

    tsr_blit(&state->target, 0, 0, &state->target,
             (tsr_rect){right.x, right.y, left_width, right.height});

    scene.corners = corners;
    scene.to_clip = tsr_mat4_multiply(pass.view_projection, spin);
    scene.width = (uint32_t)right.width;
    scene.height = (uint32_t)right.height;
    scene.tile_size =
        (uint32_t)(fit * (float)scene.height / 12.5f); /* As many entries at any size. */
}

static void paint_row(void *argument, uint32_t y)
{
    const tsr_surface *target = argument;
    uint32_t *row = tsr_surface_at(target, 0, y);
    uint32_t wrong[DEFECT_COUNT + 1] = {0};
    for (uint32_t x = 0; x < target->width / 2; x++) {
        unsafe_pixel pixel = unsafe_inspect(x, y);
        wrong[pixel.cause]++;
        row[x] =
            pixel.cause == DEFECT_NONE ? colors[pixel.shown] : tinted[pixel.cause][pixel.correct];
        if (pixel.cause == DEFECT_RACE)
            a_raced_pixel = y * target->width + x;
    }
    for (int cause = 0; cause < DEFECT_COUNT; cause++)
        wrong_pixels[cause] += wrong[cause];
}

static void report_defects(const demo_state *state)
{
    (void)state;
    report line;
    report_begin(&line, "race");
    report_milliseconds(&line, "ms", platform_nanoseconds() - started);
    report_integer(&line, "frames", frames_painted);
    report_integer(&line, "raced_pixels", total_pixels[DEFECT_RACE]);
    report_integer(&line, "dropped_pixels", total_pixels[DEFECT_DROPS]);
    report_integer(&line, "overflowed_pixels", total_pixels[DEFECT_OVERFLOW]);
    report_integer(&line, "replayed_pixels", replayed_pixels);
    report_end(&line);
}

static void paint(demo_state *state)
{
    tsr_surface *target = &state->target;
    bool raced_before = total_pixels[DEFECT_RACE] > 0;

    frames_painted++;
    counts = unsafe_draw(&scene);
    for (int cause = 0; cause < DEFECT_COUNT; cause++)
        wrong_pixels[cause] = 0;
    job_parallel_for(paint_row, target, target->height);
    for (int cause = 0; cause < DEFECT_COUNT; cause++)
        total_pixels[cause] += wrong_pixels[cause];

    if (wrong_pixels[DEFECT_RACE]) {
        static uint32_t next_mark;
        uint32_t x = a_raced_pixel % target->width, y = a_raced_pixel / target->width;
        marks[next_mark++ % MARKS] =
            (struct mark){(float)x / (float)target->width, (float)y / (float)target->height,
                          platform_nanoseconds() + MARK_NANOSECONDS};
        magnifier_catch(state, (int32_t)x, (int32_t)y);
    }
    uint32_t replayed = slow ? magnifier_replay(state, &scene) : 0;
    replayed_pixels = MAX(replayed_pixels, replayed);
    if (wrong_pixels[DEFECT_RACE] && !raced_before)
        report_defects(state);
}

static void draw_marks(const hud *display)
{
    int32_t reach = 7 * display->scale, pen = 2 * display->scale;
    for (const struct mark *mark = marks; mark < marks + MARKS; mark++) {
        if (platform_nanoseconds() >= mark->until)
            continue;
        int32_t x = (int32_t)(mark->x * (float)display->surface.width) - reach;
        int32_t y = (int32_t)(mark->y * (float)display->surface.height) - reach;
        hud_outline(&display->surface, (tsr_rect){x, y, 2 * reach, 2 * reach}, pen, RACED_COLOR);
    }
}

static void describe_defect(const hud *display, int32_t x, int32_t y, defect cause)
{
    uint32_t color = scene.defects[cause] ? defect_styles[cause].color : HUD_DIM;
    const char *caption = defect_styles[cause].caption;
    hud_text(display, x, y, HUD_LEFT, color, "%u %s", cause + 1, defect_styles[cause].name);

    int32_t figures = x + 16 * display->column;
    if (!scene.defects[cause])
        hud_text(display, figures, y, HUD_LEFT, color, "off: %u pixels", wrong_pixels[cause]);
    else if (cause == DEFECT_RACE)
        hud_text(display, figures, y, HUD_LEFT, color, "%u pixels, %s so far", wrong_pixels[cause],
                 hud_count(total_pixels[cause]).digits);
    else
        hud_text(display, figures, y, HUD_LEFT, color, "%s of %s jobs lost",
                 hud_count(counts.lost[cause]).digits, hud_count(counts.entries).digits);

    if (cause == DEFECT_RACE && jobs_cpu_limit() == 1)
        caption = "None: one CPU runs one job at a time.";
    hud_text(display, x + 2 * display->column, y + display->row, HUD_LEFT, HUD_TEXT, "%s", caption);
}

static void show(demo_state *state, hud *display)
{
    tsr_rect free = display->free;
    int32_t middle = (int32_t)display->surface.width / 2;
    int32_t top = hud_take_bottom(display, 7 * display->row);

    draw_marks(display);
    hud_panel(display, (tsr_rect){0, top, (int32_t)display->surface.width, 7 * display->row});
    tsr_fill_rect(&display->surface, (tsr_rect){middle, free.y, display->scale, free.height},
                  PAINT_SLATE);
    if (magnifier || slow)
        magnifier_draw(state, display, slow);

    int32_t x = free.x;
    hud_text(display, x, top, HUD_LEFT, HUD_BAD, "A JOB FOR EACH TRIANGLE AND TILE");
    for (defect cause = 0; cause < DEFECT_COUNT; cause++)
        describe_defect(display, x, top + (1 + 2 * (int32_t)cause) * display->row, cause);

    x += middle + display->column;
    hud_text(display, x, top, HUD_LEFT, HUD_GOOD, "ONE OWNER FOR EACH TILE");
    static const char *const remedies[DEFECT_COUNT] = {
        "Only a tile's owner touches its pixels.",
        "If the queue is full, a job runs at once.",
        "A full pool costs time, and no pixel.",
    };
    for (int32_t i = 0; i < DEFECT_COUNT; i++)
        hud_text(display, x, top + (2 + 2 * i) * display->row, HUD_LEFT, HUD_TEXT, "%s",
                 remedies[i]);
}

const demo this_demo = {
    .name = "race",
    .hint = "The same scene, drawn unsafely and safely. 1, 2 and 3 switch the defects.",
    .defaults = "orbit=0",
    .options =
        (const option[]){
            {"race", OPTION_SWITCH, &scene.defects[DEFECT_RACE], .key = '1', .help = "depth race",
             .meaning = "let two CPUs pass one pixel's depth test, in the left half"},
            {"drops", OPTION_SWITCH, &scene.defects[DEFECT_DROPS], .key = '2',
             .help = "dropped jobs",
             .meaning = "lose the jobs that a full queue refuses, in the left half"},
            {"overflow", OPTION_SWITCH, &scene.defects[DEFECT_OVERFLOW], .key = '3',
             .help = "bin overflow",
             .meaning = "lose the entries that full bins refuse, in the left half"},
            {"magnifier", OPTION_SWITCH, &magnifier, .key = 'z', .help = "magnifier",
             .meaning = "show the pixels round the latest race, enlarged"},
            {"slow", OPTION_SWITCH, &slow, .key = 'x', .help = "slow motion",
             .meaning = "play two racing jobs a step at a time, in the magnifier"},
            {0},
        },
    .setup = setup,
    .draw = draw,
    .paint = paint,
    .hud = show,
    .finish = report_defects,
};
