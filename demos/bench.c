/* Scores this machine, then times one scene with each number of CPUs, instruction set and strategy.
 */
#include "bench_score.h"
#include "core/app/timing.h"
#include "demos/common/specimen.h"

#define MOST_CPU_ROWS 12 /* With more CPUs than this, their number doubles from row to row. */
#define MOST_ROWS (MOST_CPU_ROWS + 4 + 3)
#define TIME_FOR_A_ROW (150 * MILLISECOND)
#define EMULATED_DIVISOR                                                     \
    4 /* Of the sweeps' width and height, or an emulator would take minutes. \
       */
#define MOST_FRAMES 200

typedef enum sweep {
    SWEEP_CPUS,
    SWEEP_SIMD,
    SWEEP_STRATEGY,
} sweep;

static const struct {
    const char *name;
    uint32_t color;
} sweeps[] = {{"cpus", HUD_ACCENT}, {"simd", HUD_GOOD}, {"strategy", HUD_WARNING}};

typedef struct measurement {
    sweep varied;
    tsr_settings settings;
    uint64_t median;
} measurement;

static measurement rows[MOST_ROWS];
static uint32_t row_count, rows_measured;
static tsr_surface score_surface, timed_surface;
static double seconds = 10;

/* ---- Measuring ---- */

static void add_row(sweep varied, tsr_settings settings)
{
    rows[row_count++] = (measurement){varied, settings, 0};
}

static uint64_t time_a_frame(tsr_settings settings, tsr_stats *stats)
{
    tsr_pass pass = specimen_pass(timed_surface);
    uint64_t start = platform_nanoseconds();
    *stats = demo_render_aside(&pass, 1, settings);
    return MAX(platform_nanoseconds() - start, 1);
}

static void setup(demo_state *state)
{
    specimen_setup(state);
    state->limits.width = MAX(state->limits.width, SCORE_WIDTH);
    state->limits.height = MAX(state->limits.height, SCORE_HEIGHT);
    void *pixels = memory_allocate(sizeof(uint32_t) * SCORE_WIDTH * SCORE_HEIGHT);
    uint32_t divisor = platform_describe()->emulated ? EMULATED_DIVISOR : 1;
    score_surface = (tsr_surface){pixels, .width = SCORE_WIDTH, .height = SCORE_HEIGHT};
    timed_surface =
        (tsr_surface){pixels, .width = SCORE_WIDTH / divisor, .height = SCORE_HEIGHT / divisor};
}

/* Each sweep starts from its plainest case, and leaves the rest as the options say. */
static void plan(demo_state *state)
{
    tsr_settings usual = demo_settings(state), varied = usual;
    row_count = rows_measured = 0;
    score_start(score_surface, usual, (uint64_t)(seconds * SECOND));

    bool doubling = usual.tasks > MOST_CPU_ROWS;
    for (varied.tasks = 1; varied.tasks < usual.tasks; varied.tasks += doubling ? varied.tasks : 1)
        add_row(SWEEP_CPUS, varied);
    add_row(SWEEP_CPUS, usual);

    varied = usual;
    for (varied.simd = TSR_SIMD_SCALAR; varied.simd <= tsr_simd_best(); varied.simd++)
        add_row(SWEEP_SIMD, varied);

    varied = usual;
    for (int strategy = TSR_STRATEGY_REFERENCE; strategy >= TSR_STRATEGY_TILES; strategy--) {
        varied.strategy = (tsr_strategy)strategy;
        add_row(SWEEP_STRATEGY, varied);
    }
}

static void measure(measurement *row)
{
    static timing times;
    const platform_machine *machine = platform_describe();
    tsr_stats stats = {0};
    uint32_t limit = jobs_cpu_limit();

    times = (timing){0};
    jobs_set_cpu_limit(row->settings.tasks);
    for (uint64_t spent = 0; spent < TIME_FOR_A_ROW && times.count < MOST_FRAMES;) {
        uint64_t time = time_a_frame(row->settings, &stats);
        timing_add(&times, time);
        spent += time;
    }
    jobs_set_cpu_limit(limit);
    row->median = timing_percentile(&times, 50);

    report line;
    report_begin(&line, "bench");
    report_text(&line, "sweep", sweeps[row->varied].name);
    report_integer(&line, "cpus", row->settings.tasks);
    report_text(&line, "simd", options_simd_name(stats.simd));
    report_text(&line, "strategy", options_strategy_name(row->settings.strategy));
    report_integer(&line, "width", timed_surface.width);
    report_integer(&line, "height", timed_surface.height);
    report_integer(&line, "triangles", stats.triangles);
    report_integer(&line, "frames", times.count);
    report_milliseconds(&line, "ms_median", row->median);
    report_text(&line, "cpu_name", machine->cpu_name);
    report_flag(&line, "hypervisor", machine->has_hypervisor);
    report_end(&line);
}

/* False: there is nothing left to measure. */
static bool measure_next(void)
{
    if (score_continue())
        return true;
    if (rows_measured == row_count)
        return false;
    measure(&rows[rows_measured++]);
    return true;
}

/* A viewer sees the chart grow. A fixed run may have only one frame, so it measures everything. */
static void prepare(demo_state *state)
{
    if (row_count == 0)
        plan(state);
    while (measure_next() && state->options.frames)
        continue;
}

static void check(const demo_state *state)
{
    (void)state;
    score_check();
}

/* ---- The chart ---- */

/* `first` starts the row's sweep. Bars show speed, as a share of the best in that sweep. */
static void draw_row(const hud *display, tsr_rect area, const measurement *row,
                     const measurement *first)
{
    int32_t column = display->column, right = area.x + area.width;
    uint32_t color = sweeps[row->varied].color;
    const tsr_settings *settings = &row->settings;

    if (row == first)
        hud_text(display, area.x, area.y, HUD_LEFT, color, "%s", sweeps[row->varied].name);
    hud_text(display, area.x + 18 * column, area.y, HUD_RIGHT, HUD_TEXT, "%s",
             row->varied == SWEEP_CPUS   ? hud_count(settings->tasks).digits
             : row->varied == SWEEP_SIMD ? options_simd_name(settings->simd)
                                         : options_strategy_name(settings->strategy));

    tsr_rect bar = {area.x + 19 * column, area.y + 3 * display->scale, area.width - 38 * column,
                    area.height - 5 * display->scale};
    tsr_fill_rect(&display->surface, bar, HUD_TRACK);
    if (!row->median)
        return;

    uint64_t best = row->median;
    for (const measurement *m = first; m < rows + rows_measured && m->varied == row->varied; m++)
        best = MIN(best, m->median);
    bar.width = (int32_t)(bar.width * (int64_t)best / (int64_t)row->median);
    tsr_fill_rect(&display->surface, bar, color);
    hud_text(display, right - 8 * column, area.y, HUD_RIGHT, HUD_TEXT, "%.2f ms",
             (double)row->median / MILLISECOND);
    hud_text(display, right, area.y, HUD_RIGHT, color, "%.1fx",
             (double)first->median / (double)row->median);
}

static void draw_chart(demo_state *state, hud *display)
{
    (void)state;
    const platform_machine *machine = platform_describe();
    int32_t column = display->column, gap = display->row / 2;
    int32_t fixed_height = (SCORE_ROWS + 2) * display->row + 4 * gap + column;
    int32_t pitch = CLAMP((display->free.height - fixed_height) / (int32_t)row_count,
                          11 * display->scale, display->row);
    tsr_rect panel = {display->free.x, display->free.y, MIN(display->free.width, 76 * column),
                      fixed_height + (int32_t)row_count * pitch};
    tsr_rect line = {panel.x + column, panel.y + column / 2, panel.width - 2 * column,
                     display->row};
    hud_panel(display, panel);

    score_draw(display, line.x, line.y);
    line.y += SCORE_ROWS * display->row + gap;
    hud_text(display, line.x, line.y, HUD_LEFT, HUD_TEXT, "%s", machine->cpu_name);
    line.y += line.height;
    hud_text(display, line.x, line.y, HUD_LEFT, HUD_DIM, "%ux%u, %s, %s", timed_surface.width,
             timed_surface.height, machine->bare_metal ? "no operating system" : "a host process",
             machine->has_hypervisor ? "under a hypervisor" : "no hypervisor");
    line.height = pitch;

    const measurement *first = NULL;
    for (const measurement *row = rows; row < rows + row_count; row++) {
        if (!first || row->varied != first->varied) {
            first = row;
            line.y += gap;
        }
        line.y += line.height;
        draw_row(display, line, row, first);
    }
}

const demo this_demo = {
    .name = "bench",
    .hint = "Compare scores of one version. Below it, a longer bar is faster.",
    .options =
        (const option[]){
            {"seconds", OPTION_NUMBER, &seconds, .max = 3600,
             .meaning = "how long the score may take to become steady"},
            {0},
        },
    .keys = (const demo_key[]){{'e', "measure again", plan}, {0}},
    .fixed_quality = true,
    .setup = setup,
    .prepare = prepare,
    .draw = specimen_draw,
    .hud = draw_chart,
    .finish = check,
};
