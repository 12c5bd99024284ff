#include "core/app/top_bar.h"

#include "core/app/state.h"
#include "core/jobs.h"

#define METER_COLUMNS 12 /* The widest that one CPU's meter gets. */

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

int32_t top_bar_figure(const hud *display, int32_t x, int32_t y, const char *value,
                       const char *unit)
{
    if (*unit)
        x -= hud_text(display, x, y, HUD_RIGHT, HUD_DIM, " %s", unit);
    return x - hud_text(display, x, y, HUD_RIGHT, HUD_TEXT, "%s", value) - 2 * display->column;
}

static void draw_headline(const hud *display, int32_t y, const meters *readings)
{
    int32_t right = (int32_t)display->surface.width - display->column;
    right = top_bar_figure(display, right, y, app_simd_name(), "");
    right = top_bar_figure(display, right, y, options_strategy_name(app.settings.strategy), "");
    right = top_bar_figure(display, right, y, hud_count(app.trace.triangles).digits, "triangles");

    char buffer[16];
    text number = text_in(buffer, sizeof buffer);
    text_add(&number, "%5.2f", (double)readings->frame_time / MILLISECOND);
    right = top_bar_figure(display, right, y, buffer, "ms");
    if (readings->frames_per_second > 0) {
        number = text_in(buffer, sizeof buffer);
        text_add(&number, "%.*f", readings->frames_per_second < 20, readings->frames_per_second);
        right = top_bar_figure(display, right, y, buffer, "fps");
    }

    int32_t left = display->column;
    left += hud_text(display, left, y, HUD_LEFT, HUD_ACCENT, "Tessera ");
    draw_name(display, left, y, right - left, app.scene);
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

int32_t top_bar_draw(const hud *display, const meters *readings)
{
    int32_t margin = display->column, height = 2 * display->row + margin;
    hud_panel(display, (tsr_rect){0, 0, (int32_t)display->surface.width, height});
    draw_headline(display, margin / 2, readings);
    draw_loads(display, margin / 2 + display->row, readings);
    return height;
}
