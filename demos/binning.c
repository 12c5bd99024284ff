/* The three things that a binner meets: dense small triangles, long slivers, and one huge one. */
#include "demos/common/paint.h"
#include "demos/common/shapes.h"
#include "demos/common/studio.h"

#define SLIVERS 96
#define MOONS 12
#define DETAILS 3
#define BACKDROP_NUMBER (SLIVERS + 1) /* For `highlight`, which numbers the slivers from 1. */

static const tsr_mesh *knots[DETAILS], *moons[DETAILS];
static tsr_vec3 sliver_corners[3 * SLIVERS];
static uint32_t sliver_colors[3 * SLIVERS];

static bool with_slivers = true, with_backdrop = true;
static uint32_t highlight, highlight_bins;
static tsr_renderer *probe; /* Bins the highlighted triangle by itself. */

static void color_by_length(shape_builder *builder)
{
    for (uint32_t i = 0; i < builder->vertex_count; i++)
        builder->vertices[i].color = paint_wheel(builder->vertices[i].u);
}

static void setup(demo_state *state)
{
    static const uint32_t sides[DETAILS] = {7, 14, 56};
    shape_builder builder = {0};
    for (uint32_t detail = DETAILS; detail-- > 0;) {
        shape_knot(&builder, 3, 4, 1.3f, 0.2f, 20 * sides[detail], sides[detail]);
        color_by_length(&builder);
        knots[detail] = shape_pack(&builder);
        shape_sphere(&builder, 1, sides[detail], sides[detail] / 2 + sides[detail] % 2);
        moons[detail] = shape_pack(&builder);
    }
    state->subject.home = (camera){{0, 0.9f, 7.2f}, {0, 0, 0}, .fov = 42, .near = 0.5f, .far = 60};
    if (state->limits.bin_bytes < 4 * MIB)
        state->limits.bin_bytes = 4 * MIB; /* So that the pool's key can go up as well as down. */

    tsr_limits limits = {state->target.width, state->target.height, .draws = 1,
                         .bin_bytes = 256 * KIB};
    size_t size = tsr_renderer_size(&limits);
    demo_check(tsr_renderer_init(&probe, memory_allocate(size), size, &limits), "the probe");
}

/* Needles along tangents of a ring behind the knot, like the blades of an iris. */
static void place_slivers(float time)
{
    float opening = 2.55f + 0.2f * tsr_sin(0.5f * time);
    for (uint32_t i = 0; i < SLIVERS; i++) {
        float turn = (float)i / SLIVERS;
        tsr_vec3 spoke = shape_circle(turn + 0.55f - 0.006f * time);
        tsr_vec3 out = {spoke.x, spoke.z, 0}, along = {spoke.z, -spoke.x, 0.12f};
        tsr_vec3 touch = tsr_vec3_add(tsr_vec3_scale(out, opening), (tsr_vec3){0, 0, -1.2f});
        tsr_vec3 *corners = &sliver_corners[3 * i];
        corners[0] = tsr_vec3_add(touch, tsr_vec3_scale(along, 1.5f));
        corners[1] = tsr_vec3_add(touch, tsr_vec3_scale(along, -8));
        corners[2] = tsr_vec3_add(corners[1], tsr_vec3_scale(out, 0.075f));
        sliver_colors[3 * i] = paint_mix(paint_wheel(turn), PAINT_IVORY, 0.3f);
        sliver_colors[3 * i + 1] = sliver_colors[3 * i + 2] =
            paint_mix(paint_wheel(turn), PAINT_NIGHT, 0.85f);
    }
}

static void draw(demo_state *state)
{
    static const tsr_material needle = {.unlit = true, .double_sided = true};
    static const tsr_color pearl_color = {0.96f, 0.93f, 0.86f, 1};
    static const tsr_material pearl = {.base_color = &pearl_color};
    static const uint32_t moon_count = MOONS;
    static const tsr_mesh slivers = {.positions.data = sliver_corners,
                                     .colors.data = sliver_colors,
                                     .vertex_count = 3 * SLIVERS};
    static tsr_mat4 tumble, orbits[MOONS];
    static tsr_draw draws[4];

    float time = state->time, distance = state->quality.distance;
    uint32_t detail = state->quality.effects ? 2 : distance > 0.5f ? 1 : 0;

    tumble = tsr_mat4_multiply(tsr_mat4_rotation((tsr_vec3){0, 1, 0}, 0.6f * tsr_sin(0.3f * time)),
                               tsr_mat4_rotation((tsr_vec3){1, 0, 0}, 1.15f));
    tumble = tsr_mat4_multiply(tumble, tsr_mat4_rotation((tsr_vec3){0, 1, 0}, 0.25f * time));
    for (uint32_t i = 0; i < MOONS; i++) {
        tsr_vec3 at = tsr_vec3_scale(shape_circle((float)i / MOONS + 0.025f * time), 3.1f);
        float size = 0.13f + 0.05f * (float)(i % 3);
        orbits[i] = shape_place((tsr_vec3){at.x, 0.22f * at.x - 0.1f * at.z, 0.75f * at.z},
                                (tsr_vec3){0, 1, 0}, 0, (tsr_vec3){size, size, size});
    }
    place_slivers(time);

    uint32_t count = 0;
    draws[count++] = (tsr_draw){.mesh = knots[detail], .transforms = &tumble};
    draws[count++] = (tsr_draw){moons[detail], &pearl, orbits, .instances = &moon_count};
    if (with_slivers)
        draws[count++] = (tsr_draw){.mesh = &slivers, .material = &needle};
    if (with_backdrop)
        draws[count++] = studio_backdrop(state);
    tsr_pass pass = studio_pass(state, draws, count, 30, 60);
    demo_render(state, &pass, 1);
}

static void mark_bin(void *context, const tsr_event *event)
{
    const tsr_surface *target = context;
    tsr_rect area = event->area;
    if (event->stage != TSR_STAGE_TILE || event->triangles == 0)
        return;
    highlight_bins++;
    tsr_fill_rect(target, (tsr_rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2},
                  (HUD_WARNING & 0x00ffffff) | 0x60000000);
}

/* Draws one triangle again, in white, and marks the tiles that the renderer really gave it to. */
static void paint(demo_state *state)
{
    if (!highlight)
        return;
    bool backdrop = highlight == BACKDROP_NUMBER;
    tsr_material white = {&(tsr_color){1, 1, 1, backdrop ? 0.1f : 1}, .alpha_mode = TSR_ALPHA_BLEND,
                          .double_sided = true};
    tsr_mesh sliver = {.positions.data = &sliver_corners[3 * (highlight - 1)], .vertex_count = 3};
    tsr_draw one = backdrop ? studio_backdrop(state) : (tsr_draw){.mesh = &sliver};
    one.material = &white;

    tsr_pass pass = demo_pass(state, &one, 1);
    pass.load_color = true;
    tsr_frame frame = {
        .passes = &pass,
        .pass_count = 1,
        .settings = {.simd = state->options.simd,
                     .binning = state->options.binning,
                     .tile_size = state->options.tile},
        .context = &state->target,
        .trace = mark_bin,
    };
    highlight_bins = 0;
    demo_check(tsr_render(probe, &frame, NULL), "the highlight");
}

static void show(demo_state *state, hud *display)
{
    const tsr_stats *stats = &state->trace.stats;
    hud_row(display, "binning", HUD_ACCENT, "%s",
            state->options.binning == TSR_BINNING_BOX ? "box" : "exact");
    hud_row(display, "bin entries", HUD_TEXT, "%s", hud_count(stats->bin_entries).digits);
    hud_row(display, "pool", HUD_TEXT, "%llu of %zu KiB",
            (unsigned long long)stats->bin_bytes / 1024, state->options.bin_memory / KIB);
    hud_row(display, "overflows", stats->bin_overflows ? HUD_WARNING : HUD_TEXT, "%s",
            hud_count(stats->bin_overflows).digits);
    /* Bins are written once and read once. */
    hud_row(display, "tiled traffic", HUD_GOOD, "%.2f MiB",
            (double)(stats->target_bytes + 2 * stats->bin_bytes) / MIB);
    hud_row(display, "immediate mode", HUD_TEXT, "%.2f MiB", (double)stats->immediate_bytes / MIB);
    if (highlight)
        hud_row(display, "highlight", HUD_WARNING, "no. %u: %u bins", highlight, highlight_bins);
}

static void shrink_pool(demo_state *state)
{
    size_t *size = &state->options.bin_memory;
    *size = *size <= 64 * KIB ? state->limits.bin_bytes : *size < 256 * KIB ? 64 * KIB : *size / 4;
}

static void highlight_next(demo_state *state)
{
    (void)state;
    highlight = highlight == BACKDROP_NUMBER ? 0 : highlight + 1;
}

static void highlight_previous(demo_state *state)
{
    (void)state;
    highlight = highlight == 0 ? BACKDROP_NUMBER : highlight - 1;
}

const demo this_demo = {
    .name = "binning",
    .hint = "Hot tiles hold more triangles. b and p change the bins, never the picture.",
    .defaults = "overlay=bins tile=32 orbit=0",
    .options =
        (const option[]){
            {"slivers", OPTION_SWITCH, &with_slivers, .key = '1', .help = "slivers",
             .meaning = "draw the long, thin triangles"},
            {"backdrop", OPTION_SWITCH, &with_backdrop, .key = '2',
             .help = "screen-filling triangle",
             .meaning = "draw the triangle that fills the screen"},
            {"highlight", OPTION_INTEGER, &highlight, .max = BACKDROP_NUMBER,
             .meaning = "mark this triangle and its bins in the HUD; 0 marks none"},
            {0},
        },
    .keys =
        (const demo_key[]){
            {'p', "shrink the pool", shrink_pool},
            {']', "highlight next triangle", highlight_next},
            {'[', "highlight previous one", highlight_previous},
            {0},
        },
    .has_distance = true,
    .setup = setup,
    .draw = draw,
    .paint = paint,
    .hud = show,
};
