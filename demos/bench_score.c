#include "bench_score.h"

#include "demos/common/specimen.h"
#include "demos/common/steadiness.h"

#define BATCH_TIME (100 * MILLISECOND)
#define FEWEST_BATCHES 2

/* What `reference` makes of the views in this version. A change to the picture changes it too. */
#define RIGHT_HASH 0xf028c041u

#define QUOTED(number) #number
#define VERSION_OF(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)
#define VERSION VERSION_OF(TSR_VERSION_MAJOR, TSR_VERSION_MINOR, TSR_VERSION_PATCH)

/* The whole scene, a close-up through its glass, and along its floor with anti-aliasing. */
static const struct {
    camera view;
    uint32_t samples;
} views[] = {
    {{{0, 3.4f, 7.2f}, {0, 1.1f, 0}, .fov = 45, .near = 0.5f, .far = 40}, 1},
    {{{1.2f, 2.2f, 2.1f}, {0, 1.7f, 0}, .fov = 55, .near = 0.1f, .far = 40}, 1},
    {{{-4.4f, 0.6f, 3.2f}, {0, 0.9f, 0}, .fov = 50, .near = 0.1f, .far = 40}, 4},
};

static struct {
    tsr_surface surface;
    tsr_settings settings;
    uint64_t time_limit, spent;
    steadiness frame_times;
    uint32_t hash; /* Once it has been wrong, it stays so. */
    tsr_simd simd;
    bool steady, done;
} run;

void score_start(tsr_surface surface, tsr_settings settings, uint64_t time_limit)
{
    run = (typeof(run)){surface, settings, time_limit, .hash = RIGHT_HASH};
}

/* Returns the time spent drawing. `hash`, unless it is NULL, takes in each picture's. */
static uint64_t draw_views(uint32_t *hash)
{
    uint64_t time = 0;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        tsr_pass pass = specimen_pass(run.surface);
        pass.view_projection =
            camera_view_projection(&views[i].view, (float)SCORE_WIDTH / SCORE_HEIGHT);
        pass.samples = views[i].samples;

        uint64_t start = platform_nanoseconds();
        run.simd = demo_render_aside(&pass, 1, run.settings).simd;
        time += platform_nanoseconds() - start;
        if (hash)
            *hash = tsr_crc32(*hash, &(uint32_t){tsr_surface_hash(&run.surface)}, sizeof *hash);
    }
    return time;
}

static double frames_per_second(void)
{
    return (double)SECOND / (double)run.frame_times.median;
}

static void report_score(void)
{
    const platform_machine *machine = platform_describe();
    report line;
    report_begin(&line, "score");
    report_number(&line, "score", frames_per_second());
    report_number(&line, "spread_percent", run.frame_times.spread);
    report_flag(&line, "steady", run.steady);
    report_integer(&line, "batches", run.frame_times.count);
    report_text(&line, "version", VERSION);
    report_hash(&line, "hash", run.hash);
    report_flag(&line, "verified", run.hash == RIGHT_HASH);
    report_integer(&line, "cpus", run.settings.tasks);
    report_text(&line, "simd", options_simd_name(run.simd));
    report_text(&line, "strategy", options_strategy_name(run.settings.strategy));
    report_text(&line, "cpu_name", machine->cpu_name);
    report_flag(&line, "hypervisor", machine->has_hypervisor);
    report_end(&line);
}

/* Each batch hashes one round of its views, outside its time. */
bool score_continue(void)
{
    if (run.done)
        return false;
    uint32_t hash = 0, rounds = 1, limit = jobs_cpu_limit();
    jobs_set_cpu_limit(run.settings.tasks);
    uint64_t time = draw_views(&hash);
    for (; time < BATCH_TIME; rounds++)
        time += draw_views(NULL);
    jobs_set_cpu_limit(limit);
    run.hash = run.hash == RIGHT_HASH ? hash : run.hash;

    run.spent += time;
    run.steady = steadiness_add(&run.frame_times, time / rounds / COUNT_OF(views));
    run.done =
        run.steady || (run.spent >= run.time_limit && run.frame_times.count >= FEWEST_BATCHES);
    if (run.done)
        report_score();
    return true;
}

void score_check(void)
{
    if (run.hash != RIGHT_HASH)
        fail("the score does not count: its pictures have the hash %08x, and should have %08x",
             run.hash, RIGHT_HASH);
}

void score_draw(const hud *display, int32_t x, int32_t y)
{
    if (run.frame_times.count == 0)
        return;
    bool right = run.hash == RIGHT_HASH;
    hud large = *display;
    large.scale *= 2;
    large.column *= 2;
    int32_t width = hud_text(&large, x, y, HUD_LEFT,
                             !right     ? HUD_BAD
                             : run.done ? HUD_GOOD
                                        : HUD_DIM,
                             "Score %.*f ", frames_per_second() < 100, frames_per_second());
    hud_text(display, x + width, y, HUD_LEFT, HUD_DIM, "frames a second at %ux%u", SCORE_WIDTH,
             SCORE_HEIGHT);
    hud_text(display, x + width, y + display->row, HUD_LEFT, run.steady ? HUD_TEXT : HUD_WARNING,
             "+/- %.1f%%, %s", run.frame_times.spread,
             run.steady ? "steady"
             : run.done ? "never steady"
                        : "measuring");
    hud_text(display, x, y + 2 * display->row, HUD_LEFT, right ? HUD_DIM : HUD_BAD,
             "Tessera " VERSION ", pictures %08x: %s", run.hash, right ? "verified" : "WRONG");
}
