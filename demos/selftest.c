/* Checks the job queue, and that every way of drawing gives one picture, on this very machine. */
#include "demos/common/specimen.h"
#include "demos/selftest_queue.h"

#define PROOF_WIDTH 170 /* Small, for emulators, and no multiple of a tile. */
#define PROOF_HEIGHT 122
#define REPEATS 4

static tsr_surface proof;
static uint32_t reference_hashes[2]; /* With one sample and with four. */

typedef struct check {
    const char *name;
    verdict (*queue_check)(text *detail);

    /* Without that, it is a way to draw the picture. */
    tsr_settings settings;
    bool four_samples, jammed, each_cpu_count;

    verdict outcome;
    char detail[32];
} check;

static check checks[] = {
    {"the queue holds 1,024 jobs", .queue_check = check_queue_capacity},
    {"a full queue loses nothing", .queue_check = check_full_queue},
    {"jobs submit and wait", .queue_check = check_nested_jobs},
    {"all CPUs run at once", .queue_check = check_every_cpu},
    {"no wake-up is lost", .queue_check = check_wake_ups},
    {"same picture: scalar", .settings = {.simd = TSR_SIMD_SCALAR}},
    {"same picture: sse2", .settings = {.simd = TSR_SIMD_SSE2}},
    {"same picture: avx2", .settings = {.simd = TSR_SIMD_AVX2}},
    {"same picture: avx512", .settings = {.simd = TSR_SIMD_AVX512}},
    {"same picture: bands", .settings = {.strategy = TSR_STRATEGY_BANDS}},
    {"same picture: 16-pixel tiles", .settings = {.tile_size = 16}},
    {"same picture: 32-pixel tiles", .settings = {.tile_size = 32}},
    {"same picture: box binning", .settings = {.binning = TSR_BINNING_BOX}},
    {"same picture: overflowing bins",
     .settings = {.binning = TSR_BINNING_BOX, .tile_size = 16, .bin_bytes = 8 * KIB}},
    {"same picture: four samples", .four_samples = true},
    {"same picture: a full queue", .jammed = true},
    {"same picture: any CPU count", .each_cpu_count = true},
};

static uint32_t checks_run, tally[VERDICT_SKIP + 1];

/* ---- Checking ---- */

static uint32_t draw_proof(tsr_settings settings, bool four_samples, tsr_stats *stats)
{
    /* So that a tile which is never drawn cannot keep the right pixels from last time. */
    tsr_fill_rect(&proof, (tsr_rect){0, 0, PROOF_WIDTH, PROOF_HEIGHT}, HUD_BAD);
    tsr_pass pass = specimen_pass(proof);
    pass.samples = four_samples ? 4 : 1;
    *stats = demo_render_aside(&pass, 1, settings);
    return tsr_surface_hash(&proof);
}

static verdict check_picture(const check *way, text *detail)
{
    if (way->settings.simd != TSR_SIMD_AUTO && !tsr_simd_supported(way->settings.simd)) {
        text_add(detail, "not on this CPU");
        return VERDICT_SKIP;
    }
    tsr_stats stats;
    uint32_t *expected = &reference_hashes[way->four_samples];
    if (!*expected)
        *expected = draw_proof((tsr_settings){TSR_SIMD_SCALAR, .strategy = TSR_STRATEGY_REFERENCE},
                               way->four_samples, &stats);

    job_group others = {0};
    if (way->jammed)
        jam_queue(&others);
    uint32_t hash = draw_proof(way->settings, way->four_samples, &stats);
    job_wait(&others);

    for (uint32_t i = 0; way->each_cpu_count && i < REPEATS && hash == *expected; i++) {
        jobs_set_cpu_limit(1 + i * jobs_cpu_count() / REPEATS);
        hash = draw_proof((tsr_settings){.tasks = jobs_cpu_limit()}, false, &stats);
    }

    if (hash != *expected)
        text_add(detail, "%08x, not %08x", hash, *expected);
    else if (way->settings.bin_bytes)
        text_add(detail, "%08x, %u overflows", hash, (uint32_t)stats.bin_overflows);
    else
        text_add(detail, "%08x", hash);
    bool path_ran = !way->settings.bin_bytes || stats.bin_overflows;
    return hash == *expected && path_ran ? VERDICT_PASS : VERDICT_FAIL;
}

static const char *verdict_name(verdict outcome)
{
    static const char *const names[] = {"", "pass", "fail", "skip"};
    return names[outcome];
}

static void run_check(check *next)
{
    uint32_t limit = jobs_cpu_limit();
    text detail = text_in(next->detail, sizeof next->detail);
    jobs_set_cpu_limit(jobs_cpu_count());
    next->outcome = next->queue_check ? next->queue_check(&detail) : check_picture(next, &detail);
    jobs_set_cpu_limit(limit);
    tally[next->outcome]++;

    report line;
    report_begin(&line, "check");
    report_text(&line, "name", next->name);
    report_text(&line, "result", verdict_name(next->outcome));
    report_text(&line, "detail", next->detail);
    report_end(&line);
}

/* ---- The demo ---- */

static void setup(demo_state *state)
{
    specimen_setup(state);
    proof = (tsr_surface){.pixels = memory_allocate(sizeof(uint32_t[PROOF_HEIGHT][PROOF_WIDTH])),
                          .width = PROOF_WIDTH,
                          .height = PROOF_HEIGHT};
    state->limits.width = MAX(state->limits.width, PROOF_WIDTH);
    state->limits.height = MAX(state->limits.height, PROOF_HEIGHT);
    state->limits.bin_bytes = MAX(state->limits.bin_bytes, MIB);
}

/* A viewer sees one check a frame. A fixed run may have only one frame, so it does them all. */
static void prepare(demo_state *state)
{
    uint32_t goal =
        state->options.frames ? COUNT_OF(checks) : MIN(checks_run + 1, COUNT_OF(checks));
    while (checks_run < goal)
        run_check(&checks[checks_run++]);
}

static void show_checks(demo_state *state, hud *display)
{
    (void)state;
    static const uint32_t colors[] = {HUD_DIM, HUD_GOOD, HUD_BAD, HUD_WARNING};
    int32_t column = display->column, row = display->row;
    int32_t x = display->free.x + column, y = display->free.y + column;
    hud_panel(display, (tsr_rect){display->free.x, display->free.y, 63 * column,
                                  ((int32_t)COUNT_OF(checks) + 2) * row + 2 * column});

    verdict overall = tally[VERDICT_FAIL]             ? VERDICT_FAIL
                      : checks_run < COUNT_OF(checks) ? VERDICT_WAITING
                                                      : VERDICT_PASS;
    static const char *const headings[] = {"....", "PASS", "FAIL"};
    hud_text(display, x, y, HUD_LEFT, colors[overall], "%s  %u passed, %u failed, %u skipped",
             headings[overall], tally[VERDICT_PASS], tally[VERDICT_FAIL], tally[VERDICT_SKIP]);

    y += 2 * row;
    for (const check *c = checks; c < checks + COUNT_OF(checks); c++, y += row) {
        hud_text(display, x, y, HUD_LEFT, colors[c->outcome], "%s", verdict_name(c->outcome));
        hud_text(display, x + 6 * column, y, HUD_LEFT, c->outcome ? HUD_TEXT : HUD_DIM, "%s",
                 c->name);
        hud_text(display, x + 38 * column, y, HUD_LEFT, HUD_DIM, "%s", c->detail);
    }
}

static void report_tally(const demo_state *state, report *result)
{
    (void)state;
    report_integer(result, "checks_passed", tally[VERDICT_PASS]);
    report_integer(result, "checks_skipped", tally[VERDICT_SKIP]);
}

static void finish(const demo_state *state)
{
    (void)state;
    for (const check *c = checks; c < checks + COUNT_OF(checks); c++)
        if (c->outcome == VERDICT_FAIL)
            fail("self-test: %u failed, first \"%s\" (%s)", tally[VERDICT_FAIL], c->name,
                 c->detail);
}

const demo this_demo = {
    .name = "selftest",
    .hint = "Each way of drawing must give the serial reference's picture, bit for bit.",
    .setup = setup,
    .prepare = prepare,
    .draw = specimen_draw,
    .hud = show_checks,
    .report = report_tally,
    .finish = finish,
};
