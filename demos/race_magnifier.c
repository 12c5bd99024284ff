#include "race_magnifier.h"

#include "demos/common/paint.h"
#include "race_replay.h"

#define CELL 11 /* Dots to a magnified pixel. */
#define CAPTION_ROWS 3
#define CATCH_SECONDS 1.5f
#define STEPS_PER_SECOND 30
#define CURTAIN_STEPS 75 /* For which the end of a replay stays up. */

static const uint32_t job_colors[2] = {HUD_ACCENT, HUD_GOOD};

static struct {
    bool any;
    float time;
    uint32_t pixels[REPLAY_PIXELS];
    float x, y; /* Of the first of them, as shares of the picture. */
} caught;

static replay race;
static uint32_t steps_taken, steps_since_end = CURTAIN_STEPS, replays;

void magnifier_catch(const demo_state *state, int32_t x, int32_t y)
{
    const tsr_surface *picture = &state->target;
    if (caught.any && state->time >= caught.time && state->time < caught.time + CATCH_SECONDS)
        return;
    tsr_rect part = {x - REPLAY_WIDTH / 2, y - REPLAY_HEIGHT / 2, REPLAY_WIDTH, REPLAY_HEIGHT};
    caught.any = true;
    caught.time = state->time;
    caught.x = (float)part.x / (float)picture->width;
    caught.y = (float)part.y / (float)picture->height;
    tsr_blit(&(tsr_surface){caught.pixels, .width = REPLAY_WIDTH, .height = REPLAY_HEIGHT}, 0, 0,
             picture, part);
}

uint32_t magnifier_replay(const demo_state *state, const unsafe_scene *scene)
{
    /* After a gap, or when time starts again, it goes on from where it was. */
    uint32_t due = (uint32_t)(state->time * STEPS_PER_SECOND) + 1;
    if (due - steps_taken > STEPS_PER_SECOND)
        steps_taken = due - 1;
    for (; steps_taken < due; steps_taken++) {
        if (steps_since_end == CURTAIN_STEPS)
            replay_start(&race, 211 * replays++, scene->triangle_count);
        steps_since_end =
            replay_step(&race, !scene->defects[DEFECT_RACE]) ? 0 : steps_since_end + 1;
    }
    return race.raced_count;
}

static tsr_rect cell_of(const hud *display, tsr_rect grid, int32_t pixel, int32_t inset)
{
    int32_t side = CELL * display->scale;
    inset *= display->scale;
    return (tsr_rect){grid.x + pixel % REPLAY_WIDTH * side + inset,
                      grid.y + pixel / REPLAY_WIDTH * side + inset,
                      side - 2 * inset - display->scale, side - 2 * inset - display->scale};
}

/* A written pixel has its job's colour. A dot is a fragment that passed the test, and waits. */
static void draw_replay(const hud *display, tsr_rect grid)
{
    static const char *const doings[] = {"waits", "tests depth", "writes what passed", "is done"};
    for (int32_t i = 0; i < REPLAY_PIXELS; i++) {
        uint32_t written = job_colors[race.depth[i] == race.jobs[1].keys[i]];
        uint32_t color =
            race.depth[i] == UNSAFE_EMPTY ? PAINT_SLATE : paint_mix(PAINT_NIGHT, written, 0.6f);
        tsr_fill_rect(&display->surface, cell_of(display, grid, i, 0),
                      race.raced[i] ? RACED_COLOR : color);
        for (int32_t job = 0; job < 2; job++) {
            tsr_rect dot = cell_of(display, grid, i, 3);
            dot.x += (job ? 2 : -2) * display->scale;
            if (race.jobs[job].passed[i])
                tsr_fill_rect(&display->surface, dot, job_colors[job]);
        }
    }
    int32_t y = grid.y + grid.height;
    for (int32_t job = 0; job < 2; job++, y += display->row) {
        const replay_job *which = &race.jobs[job];
        if (which->phase == JOB_TESTING || which->phase == JOB_WRITING)
            hud_outline(&display->surface, cell_of(display, grid, which->pixel, 0), display->scale,
                        HUD_TEXT);
        hud_text(display, grid.x, y, HUD_LEFT, job_colors[job], "%c %s", 'A' + job,
                 doings[which->phase]);
    }
    hud_text(display, grid.x, y, HUD_LEFT, race.raced_count ? RACED_COLOR : HUD_DIM,
             "%u far over near", race.raced_count);
}

static void draw_catch(const hud *display, tsr_rect grid)
{
    for (int32_t i = 0; i < REPLAY_PIXELS; i++)
        tsr_fill_rect(&display->surface, cell_of(display, grid, i, 0),
                      caught.any ? caught.pixels[i] | 0xff000000 : PAINT_SLATE);
    int32_t y = grid.y + grid.height;
    hud_text(display, grid.x, y, HUD_LEFT, caught.any ? RACED_COLOR : HUD_DIM,
             caught.any ? "a real race, in red" : "no race so far");
    hud_text(display, grid.x, y + display->row, HUD_LEFT, HUD_TEXT, "x: slow motion");
    hud_text(display, grid.x, y + 2 * display->row, HUD_LEFT, HUD_TEXT, "z: put this away");
}

void magnifier_draw(const demo_state *state, const hud *display, bool slow)
{
    int32_t side = CELL * display->scale, margin = display->column / 2;
    tsr_rect grid = {((int32_t)display->surface.width - REPLAY_WIDTH * side) / 2,
                     display->free.y + margin, REPLAY_WIDTH * side, REPLAY_HEIGHT * side};

    float across = (float)display->surface.width, down = (float)display->surface.height;
    float zoom = across / (float)state->target.width;
    tsr_rect source = {(int32_t)(slow ? (float)race.x * zoom : caught.x * across),
                       (int32_t)(slow ? (float)race.y * zoom : caught.y * down),
                       (int32_t)(REPLAY_WIDTH * zoom), (int32_t)(REPLAY_HEIGHT * zoom)};
    if (slow || caught.any) {
        hud_outline(&display->surface, source, display->scale, HUD_TEXT);
        tsr_draw_line(&display->surface, source.x + source.width, source.y, grid.x,
                      grid.y + grid.height, HUD_DIM);
    }

    hud_panel(display, (tsr_rect){grid.x - margin, grid.y - margin, grid.width + 2 * margin,
                                  grid.height + CAPTION_ROWS * display->row + 2 * margin});
    if (slow)
        draw_replay(display, grid);
    else
        draw_catch(display, grid);
}
