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

static job_group chores;
static _Atomic uint64_t chores_done;

/* Two sets of ripples that drift across each other. */
static uint32_t stone_color(int32_t column, int32_t row)
{
    float size = (float)STONE / (float)scene->target.height, time = scene->time;
    float x = (float)column * size, y = (float)row * size;
    float hue = 0.22f * x + 0.12f * tsr_sin(3 * y + 0.7f * time) + 0.03f * time + 0.55f;
    float light = tsr_sin(4 * x + 2 * y - 1.1f * time) * tsr_cos(3 * y - x + 0.6f * time);
    return paint_mix(PAINT_NIGHT, paint_wheel(hue), 0.62f + 0.38f * light);
}

static void clear_stone(int32_t column, int32_t row, tsr_rect area)
{
    int32_t x = column * STONE, y = row * STONE;
    const tsr_surface *target = &scene->target;
    tsr_rect above = {x, y, STONE, GROUT}, left = {x, y + GROUT, GROUT, STONE - GROUT};
    tsr_rect face = {x + GROUT, y + GROUT, STONE - GROUT, STONE - GROUT};
    tsr_fill_rect(target, tsr_rect_intersect(above, area), PAINT_NIGHT);
    tsr_fill_rect(target, tsr_rect_intersect(face, area), stone_color(column, row));
    tsr_fill_rect(target, tsr_rect_intersect(left, area), PAINT_NIGHT);
}

static void clear_area(void *argument, uint32_t cpu)
{
    tsr_event work = {TSR_STAGE_CLEAR, .area = *(tsr_rect *)argument,
                      .start = platform_nanoseconds()};
    tsr_rect area = work.area;
    for (int32_t row = area.y / STONE; row * STONE < area.y + area.height; row++)
        for (int32_t column = area.x / STONE; column * STONE < area.x + area.width; column++)
            clear_stone(column, row, area);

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

static void draw(demo_state *state)
{
    if (flood)
        fill_the_queue();
    else
        job_wait(&chores);

    tsr_rect all = {0, 0, (int32_t)state->target.width, (int32_t)state->target.height};
    tsr_strategy strategy = state->options.strategy;
    int32_t width = strategy == TSR_STRATEGY_TILES ? (int32_t)state->options.tile : all.width;
    int32_t height = strategy == TSR_STRATEGY_REFERENCE ? all.height : (int32_t)state->options.tile;

    job_group frame = {0};
    area_count = run_on_the_spot = cleared = 0;
    submitting = true;
    for (int32_t y = 0; y < all.height; y += height) {
        for (int32_t x = 0; x < all.width; x += width) {
            areas[area_count] = tsr_rect_intersect((tsr_rect){x, y, width, height}, all);
            job_submit(&frame, clear_area, &areas[area_count++]);
        }
    }
    submitting = false;
    job_wait(&frame);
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
            {"flood", OPTION_SWITCH, &flood, .key = 'f', .help = "flood the job queue"},
            {0},
        },
    .fixed_quality = true,
    .setup = setup,
    .draw = draw,
    .hud = show_counts,
    .report = report_counts,
};
