/* A rippling field of many separate nodes, drawn in bands of rows that each walk all of them. */
#include "demos/common/paint.h"
#include "demos/common/shapes.h"
#include "demos/common/studio.h"

#define RINGS 24 /* Of pillars round the middle one. */
#define PILLARS (1 + 3 * RINGS * (RINGS + 1))
#define PEARLS 7
#define NODES (PILLARS + PEARLS + 1)
#define MEASURING_SHARE 20 /* At most one part in this many of the time goes on the speed-up. */

static tsr_vec3
    feet[PILLARS]; /* From the middle outwards, so that a slow machine can stop short. */
static const tsr_mesh *pillar, *pearls[2];

static tsr_draw draws[1 + NODES];
static tsr_color node_colors[NODES];
static tsr_material materials[NODES];
static tsr_mat4 transforms[NODES];
static uint32_t node_count;

/* One frame's time on one CPU and on all that are in use, averaged over the latest trials. */
static struct {
    uint64_t alone, together;
    uint64_t next_trial;
    tsr_settings settings; /* That they were measured with. */
    uint32_t width;
} speed;

static void lay_out_honeycomb(void)
{
    uint32_t count = 1;
    for (uint32_t ring = 1; ring <= RINGS; ring++) {
        for (uint32_t side = 0; side < 6; side++) {
            tsr_vec3 corner = tsr_vec3_scale(shape_circle((side + 0.5f) / 6), (float)ring);
            tsr_vec3 along = shape_circle((side + 2.5f) / 6);
            for (uint32_t step = 0; step < ring; step++)
                feet[count++] = tsr_vec3_add(corner, tsr_vec3_scale(along, (float)step));
        }
    }
}

static tsr_vec3 pillar_corner(uint32_t index, float radius, float height)
{
    tsr_vec3 out = tsr_vec3_scale(shape_circle((float)index / 6), radius);
    return (tsr_vec3){out.x, height, out.z};
}

/* A hexagonal prism with its top at the origin, darker towards its foot as if in shadow. */
static const tsr_mesh *make_pillar(shape_builder *builder)
{
    const float radius = 0.53f, depth = -2.6f;
    for (uint32_t i = 1; i < 5; i++)
        shape_triangle(builder, pillar_corner(0, radius, 0), pillar_corner(i, radius, 0),
                       pillar_corner(i + 1, radius, 0));
    for (uint32_t i = 0; i < 6; i++)
        shape_quad(builder, pillar_corner(i, radius, depth), pillar_corner(i + 1, radius, depth),
                   pillar_corner(i + 1, radius, 0), pillar_corner(i, radius, 0));
    for (uint32_t i = 0; i < builder->vertex_count; i++)
        if (builder->vertices[i].position.y < 0)
            builder->vertices[i].color = PAINT_NIGHT;
    return shape_pack(builder);
}

static void setup(demo_state *state)
{
    shape_builder builder = {0};
    lay_out_honeycomb();
    pillar = make_pillar(&builder);
    shape_sphere(&builder, 1, 14, 7);
    pearls[0] = shape_pack(&builder);
    shape_sphere(&builder, 1, 56, 28);
    pearls[1] = shape_pack(&builder);

    state->limits.draws = COUNT_OF(draws);
    state->subject.home =
        (camera){{0, 9.5f, 17}, {0, 0.4f, 0}, .fov = 42, .near = 0.5f, .far = 120};
}

static void add_node(const tsr_mesh *mesh, tsr_vec3 position, float size, uint32_t color)
{
    tsr_mat4 *transform = &transforms[node_count];
    *transform =
        (tsr_mat4){{size, [5] = size, [10] = size, [12] = position.x, position.y, position.z, 1}};
    node_colors[node_count] = paint_color(color, 1);
    materials[node_count].base_color = &node_colors[node_count];
    draws[1 + node_count] = (tsr_draw){mesh, &materials[node_count], .transforms = transform};
    node_count++;
}

/* Rings that spread from the middle, crossed by a slow swell. From -1 to 1. */
static float wave_at(tsr_vec3 foot, float time)
{
    float ripple = tsr_sin(0.62f * tsr_vec3_length(foot) - 1.5f * time);
    float swell = tsr_sin(0.27f * foot.x + 0.16f * foot.z + 0.6f * time);
    return 0.62f * ripple + 0.38f * swell;
}

static tsr_pass arrange(const demo_state *state)
{
    /* With fewer rings the pillars grow, so that the field keeps its size. */
    uint32_t rings =
        6 + (uint32_t)((RINGS - 6) * state->quality.distance * state->quality.distance);
    float size = 1 + 0.7f * (float)(RINGS - rings) / (float)rings;

    draws[0] = studio_backdrop(state);
    node_count = 0;
    for (uint32_t i = 0; i < 1 + 3 * rings * (rings + 1); i++) {
        tsr_vec3 top = tsr_vec3_scale(feet[i], size);
        float wave = wave_at(top, state->time);
        top.y = 1.15f * wave;
        add_node(pillar, top, size, paint_wheel(0.86f + 0.3f * wave));
    }

    const tsr_mesh *pearl = pearls[state->quality.effects];
    add_node(pearl, (tsr_vec3){0, 3.4f + 0.9f * wave_at(feet[0], state->time), 0}, 1.7f,
             PAINT_IVORY);
    for (uint32_t i = 0; i < PEARLS; i++) {
        tsr_vec3 place =
            tsr_vec3_scale(shape_circle((float)i / PEARLS + 0.03f * state->time), 5.5f);
        place.y = 2.5f + 1.15f * wave_at(place, state->time);
        add_node(pearl, place, 0.62f, paint_hue(i));
    }

    return studio_pass(state, draws, 1 + node_count, 17, 35);
}

static void draw(demo_state *state)
{
    tsr_pass pass = arrange(state);
    demo_render(state, &pass, 1);
}

/* ---- The speed-up ---- */

static uint64_t time_pass(const tsr_pass *pass, tsr_settings settings, uint32_t cpus)
{
    uint32_t limit = jobs_cpu_limit();
    jobs_set_cpu_limit(settings.tasks = cpus);
    uint64_t start = platform_nanoseconds();
    demo_render_aside(pass, 1, settings);
    uint64_t time = platform_nanoseconds() - start;
    jobs_set_cpu_limit(limit);
    return MAX(time, 1);
}

/* Now and then the coming frame is drawn twice beforehand: on one CPU, and on all. */
static void measure_speed_up(demo_state *state)
{
    tsr_settings settings = demo_settings(state);
    bool same = settings.tasks == speed.settings.tasks && settings.simd == speed.settings.simd &&
                settings.strategy == speed.settings.strategy && state->target.width == speed.width;
    if (!state->options.hud || (same && platform_nanoseconds() < speed.next_trial))
        return;

    tsr_pass pass = arrange(state);
    if (!same)
        time_pass(&pass, settings, settings.tasks); /* To warm the caches. */
    uint64_t alone = time_pass(&pass, settings, 1);
    uint64_t together = settings.tasks > 1 ? time_pass(&pass, settings, settings.tasks) : alone;
    speed.alone = same ? (3 * speed.alone + alone) / 4 : alone;
    speed.together = same ? (3 * speed.together + together) / 4 : together;
    speed.settings = settings;
    speed.width = state->target.width;
    speed.next_trial =
        platform_nanoseconds() + MAX(MEASURING_SHARE * (alone + together), SECOND / 2);
}

static void report_speed_up(const demo_state *state, report *result)
{
    (void)state;
    if (!speed.alone)
        return;
    report_milliseconds(result, "ms_one_cpu", speed.alone);
    report_milliseconds(result, "ms_all_cpus", speed.together);
}

static void show_speed_up(hud *display)
{
    uint32_t cpus = speed.settings.tasks;
    double speed_up = (double)speed.alone / (double)speed.together;
    hud_row(display, "on one CPU", HUD_TEXT, "%.2f ms", (double)speed.alone / MILLISECOND);
    hud_row(display, "on all in use", HUD_TEXT, "%.2f ms", (double)speed.together / MILLISECOND);
    hud_row(display, "speed-up", HUD_GOOD, "%.2fx of %u", speed_up, cpus);
}

/* ---- The owners ---- */

/* The CPU that drew a row's first pixel. `end` receives the row below that piece of work. */
static uint32_t owner_of_row(const demo_trace *trace, int32_t row, int32_t *end)
{
    for (const demo_event *e = trace->events; e < trace->events + trace->event_count; e++) {
        tsr_rect area = e->work.area;
        if (area.x == 0 && area.y <= row && row < area.y + area.height) {
            *end = area.y + area.height;
            return e->cpu;
        }
    }
    *end = INT32_MAX;
    return 0;
}

/* A line above the rows, and the CPU's colour and number in the margins beside them. */
static void mark_rows(const hud *display, int32_t top, int32_t bottom, uint32_t cpu)
{
    const tsr_surface *screen = &display->surface;
    int32_t width = (int32_t)screen->width, step = display->column / 2;
    uint32_t color = hud_cpu_color(cpu);
    top = MAX(top, display->free.y);
    bottom = MIN(bottom, display->free.y + display->free.height);
    if (top >= bottom)
        return;

    for (int32_t i = 0; i < 8; i++) {
        uint32_t faded = paint_mix(color, color & 0xffffff, tsr_sqrt((float)i / 8));
        tsr_fill_rect(screen, (tsr_rect){i * step, top, step, bottom - top}, faded);
        tsr_fill_rect(screen, (tsr_rect){width - (i + 1) * step, top, step, bottom - top}, faded);
    }
    tsr_fill_rect(screen, (tsr_rect){0, top, width, display->scale}, color);
    if (bottom - top > display->row)
        hud_label(display, 4 * step, (top + bottom - display->row) / 2, HUD_LEFT, color, "%s",
                  hud_cpu_name(cpu).digits);
}

static void show(demo_state *state, hud *display)
{
    hud_row(display, "nodes", HUD_TEXT, "%s", hud_count(node_count).digits);
    show_speed_up(display);
    if (state->options.strategy != TSR_STRATEGY_BANDS)
        return;

    int32_t rows = (int32_t)state->target.height, screen_rows = (int32_t)display->surface.height;
    for (int32_t top = 0, bottom = 0, next = 0; top < rows; top = bottom) {
        uint32_t cpu = owner_of_row(&state->trace, top, &bottom);
        while (bottom < rows && owner_of_row(&state->trace, bottom, &next) == cpu)
            bottom = next;
        mark_rows(display, top * screen_rows / rows, MIN(bottom, rows) * screen_rows / rows, cpu);
    }
}

const demo this_demo = {
    .name = "bands",
    .hint = "Each band of rows has one owner, named at its side. r switches to tiles.",
    .defaults = "strategy=bands orbit=0.06",
    .keeps_events = true,
    .has_distance = true,
    .setup = setup,
    .prepare = measure_speed_up,
    .draw = draw,
    .hud = show,
    .report = report_speed_up,
};
