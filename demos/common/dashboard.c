#include "demos/common/dashboard.h"

#include "demos/common/frame.h"
#include "demos/common/overlay.h"

#define METER_COLUMNS 12 /* The widest that one CPU's meter gets. */

/* ---- The top bar ---- */

/* The font is ASCII: any other character becomes one box. */
static void draw_name(const hud *display, int32_t x, int32_t y, int32_t room, const char *name)
{
    char buffer[64];
    text shown = text_in(buffer, (size_t)CLAMP(room / display->column, 1, (int32_t)sizeof buffer));
    for (; *name; name++)
        if ((*name & 0xc0) != 0x80)
            text_add(&shown, "%c", *name == '\n' ? ' ' : *name);
    hud_text(display, x, y, HUD_LEFT, HUD_TEXT, "%s", buffer);
}

/* Figures are laid out from the right. Returns where the next one ends. */
static int32_t draw_figure(const hud *display, int32_t x, int32_t y, const char *value,
                           const char *unit)
{
    if (*unit)
        x -= hud_text(display, x, y, HUD_RIGHT, HUD_DIM, " %s", unit);
    return x - hud_text(display, x, y, HUD_RIGHT, HUD_TEXT, "%s", value) - 2 * display->column;
}

static void draw_headline(const hud *display, int32_t y, const demo_state *state,
                          const meters *readings)
{
    int32_t right = (int32_t)display->surface.width - display->column;
    right = draw_figure(display, right, y, frame_simd_name(state), "");
    right = draw_figure(display, right, y, options_strategy_name(state->options.strategy), "");
    right = draw_figure(display, right, y, hud_count(state->trace.triangles).digits, "triangles");

    char buffer[16];
    text number = text_in(buffer, sizeof buffer);
    text_add(&number, "%5.2f", (double)readings->frame_time / MILLISECOND);
    right = draw_figure(display, right, y, buffer, "ms");
    if (readings->frames_per_second > 0) {
        number = text_in(buffer, sizeof buffer);
        text_add(&number, "%.*f", readings->frames_per_second < 20, readings->frames_per_second);
        right = draw_figure(display, right, y, buffer, "fps");
    }

    int32_t left = display->column;
    left += hud_text(display, left, y, HUD_LEFT, HUD_ACCENT, "Tessera ");
    draw_name(display, left, y, right - left, state->scene);
}

/* Such as "8P+16E+8S": the performance cores, efficiency cores and SMT siblings, in their order. */
static int32_t draw_cpu_kinds(const hud *display, int32_t x, int32_t y)
{
    static const cpu_kind order[] = {CPU_PLAIN, CPU_PERFORMANCE, CPU_EFFICIENCY, CPU_SIBLING};
    char buffer[32];
    text kinds = text_in(buffer, sizeof buffer);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        uint32_t count = 0;
        for (uint32_t cpu = 0; cpu < jobs_cpu_count(); cpu++)
            count += platform_describe()->cpu_kinds[cpu] == order[i];
        if (count == jobs_cpu_count() && order[i] == CPU_PLAIN)
            return 0;
        if (count)
            text_add(&kinds, "%s%u%.1s", kinds.length ? "+" : "", count, (char[]){order[i]});
    }
    return hud_text(display, x, y, HUD_LEFT, HUD_DIM, "%s  ", buffer);
}

/* A few CPUs each get a level bar with a figure, and many get an upright one. */
static void draw_loads(const hud *display, int32_t y, const meters *readings)
{
    int32_t cpus = (int32_t)jobs_cpu_count(), active = (int32_t)jobs_cpu_limit();
    int32_t column = display->column, left = column;
    if (active < cpus)
        left += hud_text(display, left, y, HUD_LEFT, HUD_WARNING, "%d of ", active);
    left += hud_text(display, left, y, HUD_LEFT, HUD_DIM, "%d CPU%-3s", cpus, cpus > 1 ? "s" : "");
    left += draw_cpu_kinds(display, left, y);

    int32_t width =
        MIN((int32_t)display->surface.width - column - left, cpus * METER_COLUMNS * column);
    float pitch = (float)width / (float)cpus;
    int32_t slot = (int32_t)pitch;
    for (int32_t cpu = 0; cpu < cpus; cpu++) {
        int32_t load = readings->load[cpu];
        uint32_t color = cpu < active ? hud_cpu_color(cpu) : HUD_TRACK;
        tsr_rect track = {left + (int32_t)(pitch * (float)cpu), y + display->scale,
                          MAX(slot - (slot + 2) / 5, 1), display->row - 2 * display->scale};
        tsr_rect bar = track;
        if (slot >= 8 * column) {
            track = (tsr_rect){track.x + column, y + 4 * display->scale, slot - 7 * column,
                               7 * display->scale};
            bar = track;
            bar.width = MAX(track.width * load / 100, display->scale);
            hud_text(display, track.x + track.width + column / 2, y, HUD_LEFT, color, "%d%%", load);
        } else {
            bar.height = MAX(track.height * load / 100, display->scale);
            bar.y += track.height - bar.height;
        }
        tsr_fill_rect(&display->surface, track, HUD_TRACK);
        tsr_fill_rect(&display->surface, bar, color);

        char kind[2] = {(char)platform_describe()->cpu_kinds[cpu]};
        if (slot >= 8 * column)
            hud_text(display, track.x - column - display->scale, y, HUD_LEFT, color, "%s", kind);
        else if (track.width >= column)
            hud_text(display, track.x + track.width / 2, y, HUD_CENTER, HUD_TEXT, "%s", kind);
    }
}

/* ---- The bottom bar, and notices above it ---- */

static void draw_hint(const hud *display, int32_t y, const demo_state *state)
{
    int32_t right = (int32_t)display->surface.width - display->column;
    int32_t end = display->column + hud_text(display, display->column, y, HUD_LEFT, HUD_TEXT, "%s",
                                             state->playing->hint ? state->playing->hint : "");
    if (platform_describe()->has_keyboard && !state->options.frames &&
        end + 8 * display->column <= right)
        draw_figure(display, right, y, "h", "help");
}

static void draw_notice(hud *display, uint32_t color, const char *notice)
{
    hud_label(display, display->free.x, hud_take_bottom(display, display->row), HUD_LEFT, color,
              "%s", notice);
}

static void draw_adaptation(hud *display, const demo_state *state)
{
    const demo_quality *quality = &state->quality;
    char buffer[96];
    text notice = text_in(buffer, sizeof buffer);
    text_add(&notice, "Adapted to slow frames:");
    size_t nothing = notice.length;
    if (quality->scale < 100)
        text_add(&notice, " %u%% scale,", quality->scale);
    if (!quality->effects && (state->playing->has_effects || state->options.msaa > 1))
        text_add(&notice, " effects off,");
    if (quality->distance < 1 && state->playing->has_distance)
        text_add(&notice, " %.0f%% draw distance,", 100 * quality->distance);
    if (notice.length > nothing) {
        buffer[notice.length - 1] = '.';
        draw_notice(display, HUD_WARNING, buffer);
    }
}

static void draw_notices(hud *display, const demo_state *state)
{
    const platform_machine *machine = platform_describe();
    if (machine->bare_metal && machine->cpus_found == 1)
        draw_notice(display, HUD_WARNING,
                    "Only one CPU was found. In a VM, add processors and enable the I/O APIC.");
    if (machine->notice)
        draw_notice(display, HUD_WARNING, machine->notice);
    draw_adaptation(display, state);
    if (state->options.pause && !state->options.frames)
        draw_notice(display, HUD_ACCENT, "Paused.  space: go on   n: next frame   . : next tile");
}

/* ---- Panels ---- */

static void list_statistics(hud *display, const tsr_stats *stats)
{
    for (const statistic *which = statistics; which->name; which++) {
        uint64_t value = statistic_value(which, stats);
        if (!which->label)
            continue;
        if (which->unit == STATISTIC_COUNT)
            hud_row(display, which->label, HUD_TEXT, "%10s", hud_count(value).digits);
        else if (which->unit == STATISTIC_BYTES)
            hud_row(display, which->label, HUD_TEXT, "%.2f MiB", (double)value / MIB);
        else
            hud_row(display, which->label, HUD_TEXT, "%.2f ms", (double)value / MILLISECOND);
    }
}

void dashboard_draw(const tsr_surface *surface, demo_state *state, const meters *readings,
                    const controls *user)
{
    hud display = hud_on(surface);
    int32_t width = display.free.width, height = display.free.height;
    int32_t margin = display.column, top = 2 * display.row + margin, bottom = display.row + margin;

    hud_panel(&display, (tsr_rect){0, 0, width, top});
    draw_headline(&display, margin / 2, state, readings);
    draw_loads(&display, margin / 2 + display.row, readings);
    hud_panel(&display, (tsr_rect){0, height - bottom, width, bottom});
    draw_hint(&display, height - bottom + margin / 2, state);

    display.free =
        (tsr_rect){margin, top + margin, width - 2 * margin, height - top - bottom - 2 * margin};
    draw_notices(&display, state);

    /* On a small screen the help needs all the room. */
    if (state->options.keys) {
        controls_list(state, &display);
    } else {
        if (this_demo.caption)
            this_demo.caption(state, &display);
        overlay_explain(state, &display);
        if (state->playing->hud)
            state->playing->hud(state, &display);
        if (state->options.stats)
            list_statistics(&display, &state->trace.stats);
    }
    hud_draw_rows(&display);
    if (platform_nanoseconds() < user->feedback_until)
        hud_label(&display, width / 2, display.free.y, HUD_CENTER, HUD_ACCENT, "%s",
                  user->feedback);
}
