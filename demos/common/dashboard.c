#include "demos/common/dashboard.h"

#include "core/app/statistics.h"
#include "core/app/top_bar.h"
#include "demos/common/overlay.h"

/* ---- The bottom bar, and notices above it ---- */

static void draw_hint(const hud *display, int32_t y, const demo_state *state)
{
    int32_t right = (int32_t)display->surface.width - display->column;
    int32_t end = display->column + hud_text(display, display->column, y, HUD_LEFT, HUD_TEXT, "%s",
                                             state->playing->hint ? state->playing->hint : "");
    if (platform_describe()->has_keyboard && !state->options.frames &&
        end + 8 * display->column <= right)
        top_bar_figure(display, right, y, "h", "help");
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
    int32_t margin = display.column, top = top_bar_draw(&display, readings),
            bottom = display.row + margin;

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
