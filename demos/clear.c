/* The simplest parallel picture: a mosaic, with one job to clear each tile. */
#include "demos/common/demo.h"
#include "demos/common/paint.h"

#define STONE 64 /* The mosaic's grid, which the tile size does not change. */
#define GROUT 4
#define SMALLEST_TILE 16
#define CHORE_TIME (MILLISECOND / 20)

static bool flood;

static const demo_state *scene;
static tsr_rect *areas; /* The jobs' arguments, which must outlive the wait. */
static uint32_t area_count;

static bool submitting; /* Read and written on the boot CPU alone, as is the next. */
static uint32_t run_on_the_spot;
static _Atomic uint32_t cleared;

static uint32_t awaited; /* The CPUs that must each take a tile of this frame. */
static _Atomic uint32_t arrived;
static uint64_t wait_deadline;

static job_group chores;
static _Atomic uint64_t chores_done;

/* Two sets of ripples that drift across each other. A `hue` of 0 leaves the stone its own. */
static uint32_t stone_color(int32_t column, int32_t row, uint32_t hue)
{
    float size = (float)STONE / (float)scene->target.height, time = scene->time;
    float x = (float)column * size, y = (float)row * size;
    float light = tsr_sin(4 * x + 2 * y - 1.1f * time) * tsr_cos(3 * y - x + 0.6f * time);
    if (!hue)
        hue = paint_wheel(0.22f * x + 0.12f * tsr_sin(3 * y + 0.7f * time) + 0.03f * time + 0.55f);
    return paint_mix(PAINT_NIGHT, hue, 0.66f + 0.34f * light);
}

/* Clears the part of a stone, and of the grout above it and to its left, that lies in `area`. */
static void clear_stone(int32_t column, int32_t row, tsr_rect area, uint32_t hue)
{
    uint32_t grout[STONE], face[STONE], color = stone_color(column, row, hue);
    for (int32_t x = 0; x < STONE; x++) {
        grout[x] = PAINT_NIGHT;
        face[x] = x < GROUT ? PAINT_NIGHT : color;
    }

    tsr_rect part = tsr_rect_intersect((tsr_rect){column * STONE, row * STONE, STONE, STONE}, area);
    uint8_t *pixels = tsr_surface_at(&scene->target, part.x, part.y);
    for (int32_t y = part.y; y < part.y + part.height; y++, pixels += scene->target.pitch)
        __builtin_memcpy(pixels, (y % STONE < GROUT ? grout : face) + part.x % STONE,
                         part.width * sizeof color);
}

static void clear_stones(tsr_rect area, uint32_t hue)
{
    for (int32_t row = area.y / STONE; row * STONE < area.y + area.height; row++)
        for (int32_t column = area.x / STONE; column * STONE < area.x + area.width; column++)
            clear_stone(column, row, area, hue);
}

/*
 * A frame is over so soon that virtual CPUs which share a core can miss it altogether. In the first
 * one, no CPU takes a second tile until each has had one.
 */
static void wait_for_the_others(void)
{
    for (arrived++; arrived < awaited && platform_nanoseconds() < wait_deadline;)
        __builtin_ia32_pause();
}

static void clear_area(void *area, uint32_t cpu)
{
    if (awaited)
        wait_for_the_others();
    tsr_event work = {TSR_STAGE_CLEAR, .area = *(tsr_rect *)area, .start = platform_nanoseconds()};
    clear_stones(work.area, 0);
    work.end = platform_nanoseconds();
    demo_record(&work);
    cleared++;
    if (cpu == 0 && submitting)
        run_on_the_spot++;
}

/* Someone else's work, which the frame neither waits for nor picks up. */
static void do_chore(void *argument, uint32_t cpu)
{
    (void)argument, (void)cpu;
    for (uint64_t end = platform_nanoseconds() + CHORE_TIME; platform_nanoseconds() < end;)
        __builtin_ia32_pause();
    chores_done++;
}

static void fill_the_queue(void)
{
    /* Enough CPUs can drain it as fast as it fills, so give up in the end. */
    for (uint32_t i = 0; i < 2 * JOB_QUEUE_CAPACITY; i++)
        if (!job_try_submit(&chores, do_chore, NULL))
            break;
}

static void setup(demo_state *state)
{
    scene = state;
    areas = memory_allocate(sizeof *areas * (state->target.width / SMALLEST_TILE + 1) *
                            (state->target.height / SMALLEST_TILE + 1));
}

static void divide_into_areas(const demo_state *state)
{
    tsr_rect all = {0, 0, (int32_t)state->target.width, (int32_t)state->target.height};
    tsr_strategy strategy = state->options.strategy;
    int32_t width = strategy == TSR_STRATEGY_TILES ? (int32_t)state->options.tile : all.width;
    int32_t height = strategy == TSR_STRATEGY_REFERENCE ? all.height : (int32_t)state->options.tile;

    area_count = 0;
    for (int32_t y = 0; y < all.height; y += height)
        for (int32_t x = 0; x < all.width; x += width)
            areas[area_count++] = tsr_rect_intersect((tsr_rect){x, y, width, height}, all);
}

static void draw(demo_state *state)
{
    if (flood)
        fill_the_queue();
    else
        job_wait(&chores);

    divide_into_areas(state);
    awaited = cleared || flood ? 0 : MIN(jobs_cpu_limit(), area_count);
    wait_deadline = platform_nanoseconds() + SECOND / 2;
    run_on_the_spot = 0;
    cleared = 0;

    job_group frame = {0};
    submitting = true;
    for (uint32_t i = 0; i < area_count; i++)
        job_submit(&frame, clear_area, &areas[i]);
    submitting = false;
    job_wait(&frame);
}

/* The usual tint would be lost among the stones' own hues, so here it takes their place. */
static void paint_owners(demo_state *state)
{
    const demo_trace *trace = &state->trace;
    if (state->options.overlay != OVERLAY_OWNER || state->options.step)
        return;
    for (const demo_event *e = trace->events; e < trace->events + trace->event_count; e++) {
        tsr_rect area = e->work.area;
        int32_t scale = MIN(hud_scale(&state->target), MAX(area.height / 24, 1));
        clear_stones(area, hud_cpu_color(e->cpu));
        if (area.width >= STONE / 2)
            tsr_draw_text(&state->target, area.x + 2 * GROUT, area.y + 2 * GROUT, scale,
                          PAINT_NIGHT, hud_count(e->cpu).digits);
    }
}

static void show_counts(demo_state *state, hud *display)
{
    (void)state;
    hud_row(display, "tiles cleared", cleared == area_count ? HUD_GOOD : HUD_BAD, "%u of %u",
            cleared, area_count);
    hud_row(display, "found the queue full", run_on_the_spot ? HUD_WARNING : HUD_TEXT, "%5u",
            run_on_the_spot);
    hud_row(display, "flood", flood ? HUD_WARNING : HUD_TEXT, "%s", flood ? "on" : "off");
    if (flood)
        hud_row(display, "other jobs done", HUD_TEXT, "%s", hud_count(chores_done).digits);
}

static void report_counts(const demo_state *state, report *result)
{
    (void)state;
    report_integer(result, "tiles", area_count);
    report_integer(result, "tiles_cleared", cleared);
    report_integer(result, "tiles_run_on_the_spot", run_on_the_spot);
}

const demo this_demo = {
    .name = "clear",
    .hint = "Each tile is a job, tinted by its CPU. Press f to flood the queue: none is lost.",
    .defaults = "overlay=owner",
    .options =
        (const option[]){
            {"flood", OPTION_SWITCH, &flood, .key = 'f', .help = "flood the job queue",
             .meaning = "fill the job queue with other jobs before each frame"},
            {0},
        },
    .fixed_quality = true,
    .setup = setup,
    .draw = draw,
    .paint = paint_owners,
    .hud = show_counts,
    .report = report_counts,
};
