#include "demos/common/overlay.h"

#include "core/app/output.h"
#include "demos/common/frame.h"
#include "demos/common/timeline.h"

#define OVERFLOW_COLOR 0xffff40ffu
#define UNDRAWN_COLOR 0xe8080a10u
#define FULLEST_BIN_LOG2 11 /* The heat map's red end: 2,048 triangles. */
#define LAYER_STEP 8        /* What each layer adds to the overdraw pass's blue channel. */
#define MOST_LAYERS 8

static uint32_t with_alpha(uint32_t color, uint32_t alpha)
{
    return (color & 0xffffff) | alpha << 24;
}

/* ---- Owners and bins ---- */

static uint32_t bin_color(uint32_t triangles)
{
    return hud_heat_color((uint32_t)(tsr_log2((float)triangles) * 255 / FULLEST_BIN_LOG2));
}

/* One pass's areas are disjoint, so they can be tinted in parallel, as they were drawn. */
static void tint_area(void *argument, uint32_t index)
{
    const demo_state *state = argument;
    const demo_event *event = &state->trace.events[index];
    if (!frame_event_is_area(&state->trace, event))
        return;

    tsr_rect area = event->work.area;
    tsr_rect inside = {area.x + 1, area.y + 1, area.width - 1, area.height - 1};
    if (state->options.overlay == OVERLAY_OWNER)
        tsr_fill_rect(&state->target, inside, with_alpha(hud_cpu_color(event->cpu), 0x60));
    else if (event->work.triangles && !event->work.overflowed)
        tsr_fill_rect(&state->target, inside, with_alpha(bin_color(event->work.triangles), 0x68));
    else if (event->work.overflowed)
        tsr_fill_rect(&state->target, inside, with_alpha(OVERFLOW_COLOR, 0x68));
}

/* ---- Overdraw ---- */

typedef struct counting_draws {
    tsr_draw *draws;
    tsr_mesh *meshes;
    uint32_t layer_colors[256 / LAYER_STEP + 1];
} counting_draws;

static counting_draws counting;

static uint32_t layer_color(uint32_t layers)
{
    return layers ? hud_heat_color((layers - 1) * 255 / (MOST_LAYERS - 1)) : 0xff0b0f17;
}

static void color_layers(const tsr_surface *surface, uint32_t top, uint32_t bottom)
{
    for (uint32_t y = top; y < bottom; y++) {
        uint32_t *row = tsr_surface_at(surface, 0, y);
        for (uint32_t x = 0, width = surface->width; x < width; x++)
            row[x] = counting.layer_colors[((row[x] & 0xff) + LAYER_STEP / 2) / LAYER_STEP];
    }
}

/* Draws the main pass again with every fragment adding a little blue, then colours the sums. */
static void paint_overdraw(const demo_state *state)
{
    static const tsr_color step = {0, 0, LAYER_STEP / 255.0f, 1};
    static const tsr_material adders[2] = {
        {.base_color = &step, .alpha_mode = TSR_ALPHA_ADD},
        {.base_color = &step, .alpha_mode = TSR_ALPHA_ADD, .double_sided = true},
    };
    if (!counting.draws) {
        size_t most = state->limits.draws;
        counting.draws = memory_try_allocate(most * (sizeof(tsr_draw) + sizeof(tsr_mesh)));
        if (!counting.draws)
            return;
        counting.meshes = (tsr_mesh *)(counting.draws + most);
        for (uint32_t layers = 0; layers < COUNT_OF(counting.layer_colors); layers++)
            counting.layer_colors[layers] = layer_color(layers);
    }

    const tsr_pass *drawn = &state->trace.main_pass;
    for (uint32_t i = 0; i < drawn->draw_count; i++) {
        tsr_draw *draw = &counting.draws[i];
        *draw = drawn->draws[i];
        counting.meshes[i] = *draw->mesh;
        counting.meshes[i].colors = (tsr_attribute){0};
        draw->mesh = &counting.meshes[i];
        draw->material = &adders[draw->material && draw->material->double_sided];
        draw->visible_samples = NULL;
        draw->instance_colors = NULL;
    }
    tsr_pass pass = {
        .color = state->target,
        .clear_color = 0xff000000,
        .viewport_rect = drawn->viewport_rect,
        .scissor_rect = drawn->scissor_rect,
        .view_projection = drawn->view_projection,
        .draws = counting.draws,
        .draw_count = drawn->draw_count,
        .shading = tsr_shading_unlit,
    };
    tsr_fill_rect(&state->target, (tsr_rect){0, 0, TSR_MAX_SIZE, TSR_MAX_SIZE}, pass.clear_color);
    demo_render_aside(&pass, 1, demo_settings(state));
    output_for_rows(&state->target, color_layers);
}

/* ---- Stepping ---- */

/* The area that the step option stands at, or NULL. `total` receives the number of areas. */
static const demo_event *stepped_to(const demo_state *state, uint32_t *total)
{
    const demo_trace *trace = &state->trace;
    const demo_event *found = NULL;
    *total = 0;
    for (const demo_event *e = trace->events; e < trace->events + trace->event_count; e++)
        if (frame_event_is_area(trace, e) && ++*total == state->options.step)
            found = e;
    return found;
}

static void hide_later_tiles(const demo_state *state)
{
    const demo_trace *trace = &state->trace;
    uint32_t total;
    const demo_event *latest = stepped_to(state, &total);
    if (!latest)
        return;
    for (const demo_event *e = latest + 1; e < trace->events + trace->event_count; e++)
        if (frame_event_is_area(trace, e))
            tsr_fill_rect(&state->target, e->work.area, UNDRAWN_COLOR);
    hud_outline(&state->target, latest->work.area, 2 * hud_scale(&state->target), HUD_TEXT);
}

void overlay_paint(const demo_state *state)
{
    if (state->options.overlay == OVERLAY_OWNER || state->options.overlay == OVERLAY_BINS)
        job_parallel_for(tint_area, (void *)state, state->trace.event_count);
    if (state->options.overlay == OVERLAY_OVERDRAW)
        paint_overdraw(state);
    if (state->options.step)
        hide_later_tiles(state);
}

/* ---- Legends ---- */

/* Returns where the next one goes. */
static int32_t add_swatch(const hud *display, int32_t x, int32_t y, uint32_t color,
                          const char *name)
{
    int32_t side = 9 * display->scale;
    hud_panel(display, (tsr_rect){x, y, side + display->column / 2, display->row});
    x += display->column / 2;
    tsr_fill_rect(&display->surface, (tsr_rect){x, y + (display->row - side) / 2, side, side},
                  color);
    return x + side + hud_label(display, x + side, y, HUD_LEFT, HUD_TEXT, "%s", name);
}

static void explain_bins(hud *display)
{
    int32_t x = display->free.x, y = hud_take_bottom(display, display->row);
    x += hud_label(display, x, y, HUD_LEFT, HUD_DIM, "triangles in the bin");
    for (uint32_t power = 0; power <= FULLEST_BIN_LOG2; power += power ? 2 : 3)
        x = add_swatch(display, x, y, bin_color(1U << power), hud_count(1U << power).digits);
    add_swatch(display, x, y, OVERFLOW_COLOR, "overflowed");
}

static void explain_overdraw(hud *display)
{
    int32_t x = display->free.x, y = hud_take_bottom(display, display->row);
    if (!counting.draws) {
        hud_label(display, x, y, HUD_LEFT, HUD_BAD, "There is no memory for the overdraw overlay.");
        return;
    }
    x += hud_label(display, x, y, HUD_LEFT, HUD_DIM, "triangles over the pixel");
    for (uint32_t layers = 1; layers <= MOST_LAYERS; layers++)
        x = add_swatch(display, x, y, layer_color(layers), hud_count(layers).digits);
    hud_label(display, x, y, HUD_LEFT, HUD_TEXT, "or more");
}

void overlay_explain(const demo_state *state, hud *display)
{
    uint32_t total;
    const demo_event *latest = state->options.step ? stepped_to(state, &total) : NULL;
    if (latest)
        hud_label(display, display->free.x, hud_take_bottom(display, display->row), HUD_LEFT,
                  hud_cpu_color(latest->cpu), "Step %u of %u: CPU %u, %s triangles, %.3f ms",
                  state->options.step, total, latest->cpu, hud_count(latest->work.triangles).digits,
                  (double)(latest->work.end - latest->work.start) / MILLISECOND);

    if (state->options.overlay == OVERLAY_BINS)
        explain_bins(display);
    else if (state->options.overlay == OVERLAY_OVERDRAW)
        explain_overdraw(display);
    else if (state->options.overlay == OVERLAY_TIMELINE)
        timeline_draw(&state->trace, display);
}
