/*
 * One triangle, which the renderer draws on a tiny target and then magnifies. The HUD works the
 * same pixels out by hand, and shows its working: edge functions, the fill rule and the tests of
 * tiles.
 */
#include "demos/common/demo.h"
#include "demos/common/paint.h"
#include "triangle_edges.h"

#define SIDE 32 /* Of the tiny target, in pixels. */
#define TILE 8  /* Smaller than a real one, so that there are several. */
#define POSE_SECONDS 4.5f
#define HOLD 0.6f /* The share of that for which it stands still. */
#define EMPTY PAINT_NIGHT

static const uint32_t edge_colors[3] = {HUD_ACCENT, HUD_WARNING, 0xffd29bff};

/* Corners on pixel centres, with level and upright edges, put many centres exactly on an edge. */
static const point poses[][3] = {
    {{2, 2}, {2, 29}, {29, 2}},
    {{29, 2}, {2, 29}, {29, 29}},
    {{16, 1}, {1, 21}, {30, 28}},
    {{1, 3}, {27, 30}, {30, 25}},
};

static bool show_tiles = true, snap;
static uint32_t probe[2]; /* From 1. Zero: it follows the pointer, or wanders. */

static point corners[3];
static edge edges[3];
static uint32_t texels[SIDE][SIDE];
static tsr_rect board; /* Where the target is magnified to, in the picture. */

static void setup(demo_state *state)
{
    state->limits.width = MAX(state->limits.width, SIDE);
    state->limits.height = MAX(state->limits.height, SIDE);
}

static void place_corners(float time)
{
    uint32_t pose = (uint32_t)(time / POSE_SECONDS);
    float moved = CLAMP((time / POSE_SECONDS - (float)pose - HOLD) / (1 - HOLD), 0, 1);
    moved = moved * moved * (3 - 2 * moved);
    int32_t grain = snap ? SUBPIXELS : 1;
    for (int i = 0; i < 3; i++) {
        point from = poses[pose % COUNT_OF(poses)][i], to = poses[(pose + 1) % COUNT_OF(poses)][i];
        float x = (float)from.x + moved * (float)(to.x - from.x);
        float y = (float)from.y + moved * (float)(to.y - from.y);
        corners[i] = (point){(int32_t)(x * SUBPIXELS) / grain * grain + SUBPIXELS / 2,
                             (int32_t)(y * SUBPIXELS) / grain * grain + SUBPIXELS / 2};
    }
    for (int i = 0; i < 3; i++)
        edges[i] = edge_between(corners[i], corners[(i + 1) % 3]);
}

/* On the left, and clear of the HUD's bars and a caption. */
static tsr_rect place_board(const tsr_surface *target)
{
    int32_t width = (int32_t)target->width, height = (int32_t)target->height;
    int32_t side = MAX(MIN(height * 70 / 100, width * 54 / 100) / SIDE, 1) * SIDE;
    return (tsr_rect){(width * 58 / 100 - side) / 2, (height * 112 / 100 - side) / 2, side, side};
}

static void draw(demo_state *state)
{
    static const uint32_t colors[3] = {0xff2f6fb8, 0xff2fa58a, 0xff7a55c0};
    static const tsr_vec3 square[] = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
    static const float square_uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};
    static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};
    static tsr_vec3 positions[3];
    static tsr_texture texture;
    static const tsr_material magnified = {.texture = &texture};
    static const tsr_mesh meshes[] = {
        {.positions.data = positions, .colors.data = colors, .vertex_count = 3},
        {.positions.data = square,
         .uvs.data = square_uvs,
         .vertex_count = 4,
         .indices = square_indices,
         .index_count = 6},
    };
    static const tsr_draw draws[] = {{.mesh = &meshes[0]}, {&meshes[1], .material = &magnified}};

    place_corners(state->time);
    for (int i = 0; i < 3; i++)
        positions[i] = (tsr_vec3){2.0f * corners[i].x / (SIDE * SUBPIXELS) - 1,
                                  1 - 2.0f * corners[i].y / (SIDE * SUBPIXELS), 0};
    demo_check(tsr_texture_view(&texture, texels[0], SIDE, SIDE, 1), "cannot magnify");
    texture.filter = TSR_FILTER_NEAREST;
    board = place_board(&state->target);

    const tsr_mat4 unmoved = tsr_mat4_scaling((tsr_vec3){1, 1, 1});
    const tsr_pass passes[] = {
        {.color = {texels, .width = SIDE, .height = SIDE},
         .clear_color = EMPTY,
         .view_projection = unmoved,
         .draws = &draws[0],
         .draw_count = 1},
        {.color = state->target, .clear_color = DEMO_BACKGROUND},
        {.color = state->target,
         .viewport_rect = &board,
         .view_projection = unmoved,
         .draws = &draws[1],
         .draw_count = 1},
    };
    demo_render(state, passes, COUNT_OF(passes));
}

typedef struct tally {
    uint32_t covered, ties, ties_owned, disagreements;
} tally;

/* Whether a pixel's centre lies exactly on the triangle's outline. */
static bool is_tie(int32_t x, int32_t y)
{
    int32_t least = INT32_MAX;
    for (int i = 0; i < 3; i++)
        least = MIN(least, edge_at(edges[i], x, y));
    return least == 0;
}

static tally count_pixels(void)
{
    tally counts = {0};
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            bool covered = edges_cover(edges, x, y);
            counts.covered += covered;
            counts.ties += is_tie(x, y);
            counts.ties_owned += is_tie(x, y) && covered;
            counts.disagreements += covered != (texels[y][x] != EMPTY);
        }
    }
    return counts;
}

/* ---- The HUD ---- */

static tsr_rect area_of(tsr_rect pixels)
{
    int32_t cell = board.width / SIDE;
    return (tsr_rect){board.x + pixels.x * cell, board.y + pixels.y * cell, pixels.width * cell,
                      pixels.height * cell};
}

static void draw_centres(const hud *display)
{
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            tsr_rect cell = area_of((tsr_rect){x, y, 1, 1});
            bool tie = is_tie(x, y), covered = edges_cover(edges, x, y);
            int32_t dot = tie ? cell.width / 2 : MAX(cell.width / 6, 1),
                    margin = (cell.width - dot) / 2;
            uint32_t color = tie ? (covered ? HUD_GOOD : HUD_BAD) : covered ? HUD_TEXT : HUD_TRACK;
            tsr_fill_rect(&display->surface, (tsr_rect){cell.x + margin, cell.y + margin, dot, dot},
                          color);
        }
    }
}

static void draw_edges(const hud *display)
{
    int32_t cell = board.width / SIDE;
    for (int i = 0; i < 3; i++) {
        point from = corners[i], to = corners[(i + 1) % 3];
        for (int32_t pen = 0; pen < display->scale * display->scale; pen++) {
            int32_t x = board.x + pen % display->scale - display->scale / 2;
            int32_t y = board.y + pen / display->scale - display->scale / 2;
            tsr_draw_line(&display->surface, x + from.x * cell / SUBPIXELS,
                          y + from.y * cell / SUBPIXELS, x + to.x * cell / SUBPIXELS,
                          y + to.y * cell / SUBPIXELS, edge_colors[i]);
        }
    }
}

static void draw_tiles(const hud *display)
{
    static const char *const verdicts[] = {"fails E0", "fails E1",
                                           "fails E2", [TILE_INSIDE] = "inside"};
    for (int32_t i = 0; i < SIDE / TILE * (SIDE / TILE); i++) {
        tsr_rect tile = {i % (SIDE / TILE) * TILE, i / (SIDE / TILE) * TILE, TILE, TILE};
        tile_verdict verdict = edges_test_tile(edges, tile);
        tsr_rect area = area_of(tile);
        hud_outline(&display->surface, area, display->scale, 0xff4a5670);
        if (verdict != TILE_PARTIAL)
            hud_label(display, area.x + area.width / 2, area.y + (area.height - display->row) / 2,
                      HUD_CENTER, verdict == TILE_INSIDE ? HUD_GOOD : edge_colors[verdict], "%s",
                      verdicts[verdict]);
    }
}

static point probed_pixel(const demo_state *state)
{
    int32_t cell = board.width / SIDE, x = state->input.x - board.x, y = state->input.y - board.y;
    if (probe[0] && probe[1])
        return (point){(int32_t)probe[0] - 1, (int32_t)probe[1] - 1};
    if (state->input.moved_at && MIN(x, y) >= 0 && MAX(x, y) < board.width)
        return (point){x / cell, y / cell};
    return (point){(int32_t)(state->time * 2.5f + 10) % SIDE, SIDE / 2 - 3};
}

static void explain(hud *display, point pixel)
{
    hud_row(display, "pixel", HUD_TEXT, "%d, %d", pixel.x, pixel.y);
    for (int i = 0; i < 3; i++) {
        const char name[] = {'E', '0' + i, 0};
        int32_t value = edge_at(edges[i], pixel.x, pixel.y);
        const char *meaning = value > 0                       ? "inside"
                              : value < 0                     ? "outside"
                              : edge_is_top_or_left(edges[i]) ? "top, left"
                                                              : "not owned";
        hud_row(display, name, edge_colors[i], "%+8.2f %9s",
                (double)value / (SUBPIXELS * SUBPIXELS), meaning);
    }
    bool covered = edges_cover(edges, pixel.x, pixel.y);
    hud_row(display, "so it is", covered ? HUD_GOOD : HUD_BAD, covered ? "drawn" : "left alone");

    hud_row(display, "", 0, " ");
    for (int i = 0; i < 3; i++)
        hud_row(display, (char[]){'E', '0' + i, ' ', '=', 0}, edge_colors[i],
                "%+5.1fx %+5.1fy %+7.1f", (double)edges[i].a / SUBPIXELS,
                (double)edges[i].b / SUBPIXELS, (double)edges[i].c / (SUBPIXELS * SUBPIXELS));

    tally counts = count_pixels();
    hud_row(display, "", 0, " ");
    hud_row(display, "pixels drawn", HUD_TEXT, "%u", counts.covered);
    hud_row(display, "on a top or left edge", HUD_GOOD, "%u", counts.ties_owned);
    hud_row(display, "on another edge", HUD_BAD, "%u", counts.ties - counts.ties_owned);
    hud_row(display, "unlike the renderer", counts.disagreements ? HUD_BAD : HUD_TEXT, "%u",
            counts.disagreements);
}

static void show(demo_state *state, hud *display)
{
    point pixel = probed_pixel(state);
    draw_edges(display);
    draw_centres(display);
    if (show_tiles)
        draw_tiles(display);
    hud_outline(&display->surface, area_of((tsr_rect){pixel.x, pixel.y, 1, 1}), display->scale,
                HUD_TEXT);
    explain(display, pixel);
}

static void report_pixels(const demo_state *state, report *result)
{
    (void)state;
    tally counts = count_pixels();
    report_integer(result, "pixels_covered", counts.covered);
    report_integer(result, "centres_on_edges", counts.ties);
    report_integer(result, "disagreements", counts.disagreements);
}

const demo this_demo = {
    .name = "triangle",
    .hint = "A centre exactly on an edge is drawn only if that is a top or left edge.",
    .options =
        (const option[]){
            {"tiles", OPTION_SWITCH, &show_tiles, .key = '1', .help = "tile tests",
             .meaning = "show which tiles the edge functions settle as a whole"},
            {"snap", OPTION_SWITCH, &snap, .key = '2', .help = "snap to centres",
             .meaning = "keep the corners on pixel centres as they move"},
            {"probe", OPTION_SIZE, probe, .max = SIDE,
             .meaning =
                 "the column and row, from 1, of the pixel to explain; 0x0 follows the pointer"},
            {0},
        },
    .fixed_quality = true,
    .setup = setup,
    .draw = draw,
    .hud = show,
    .report = report_pixels,
};
