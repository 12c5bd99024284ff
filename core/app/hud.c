#include "core/app/hud.h"

#include "core/platform.h"

#define PANEL_COLOR 0xe40b0f17u
#define LONGEST_LINE 160
#define LEADING 2 /* Dots between lines. */

/* The layout needs this many dots, and doubles once there is room for it to. */
#define WIDTH_PER_SCALE 640
#define HEIGHT_PER_SCALE 400

int32_t hud_scale(const tsr_surface *surface)
{
    return MAX(MIN(surface->width / WIDTH_PER_SCALE, surface->height / HEIGHT_PER_SCALE), 1);
}

hud hud_on(const tsr_surface *surface)
{
    int32_t scale = hud_scale(surface);
    return (hud){
        .surface = *surface,
        .scale = scale,
        .column = TSR_GLYPH_WIDTH * scale,
        .row = (TSR_GLYPH_HEIGHT + LEADING) * scale,
        .free = {0, 0, (int32_t)surface->width, (int32_t)surface->height},
    };
}

int32_t hud_take_bottom(hud *display, int32_t height)
{
    int32_t top = display->free.y + display->free.height - height;
    display->free.height -= height + display->column / 2;
    return top;
}

void hud_panel(const hud *display, tsr_rect area)
{
    tsr_fill_rect(&display->surface, area, PANEL_COLOR);
}

void hud_outline(const tsr_surface *surface, tsr_rect r, int32_t thickness, uint32_t color)
{
    int32_t right = r.x + r.width - thickness, bottom = r.y + r.height - thickness;
    tsr_fill_rect(surface, (tsr_rect){r.x, r.y, r.width, thickness}, color);
    tsr_fill_rect(surface, (tsr_rect){r.x, bottom, r.width, thickness}, color);
    tsr_fill_rect(surface, (tsr_rect){r.x, r.y, thickness, r.height}, color);
    tsr_fill_rect(surface, (tsr_rect){right, r.y, thickness, r.height}, color);
}

static int32_t write_line(const hud *display, int32_t x, int32_t y, hud_align align, uint32_t color,
                          bool on_panel, const char *format, va_list arguments)
{
    char buffer[LONGEST_LINE];
    text line = text_in(buffer, sizeof buffer);
    text_add_list(&line, format, arguments);

    int32_t padding = on_panel ? display->column / 2 : 0;
    int32_t width = (int32_t)line.length * display->column + 2 * padding;
    x -= align == HUD_LEFT ? 0 : align == HUD_CENTER ? width / 2 : width;
    if (on_panel)
        hud_panel(display, (tsr_rect){x, y, width, display->row});
    tsr_draw_text(&display->surface, x + padding, y + LEADING / 2 * display->scale, display->scale,
                  color, buffer);
    return width;
}

int32_t hud_text(const hud *display, int32_t x, int32_t y, hud_align align, uint32_t color,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int32_t width = write_line(display, x, y, align, color, false, format, arguments);
    va_end(arguments);
    return width;
}

int32_t hud_label(const hud *display, int32_t x, int32_t y, hud_align align, uint32_t color,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int32_t width = write_line(display, x, y, align, color, true, format, arguments);
    va_end(arguments);
    return width;
}

void hud_row(hud *display, const char *label, uint32_t color, const char *format, ...)
{
    if (display->line_count == HUD_MAX_ROWS)
        return;
    hud_line *line = &display->lines[display->line_count++];
    text name = text_in(line->label, sizeof line->label);
    text value = text_in(line->value, sizeof line->value);
    line->color = color;
    text_add(&name, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&value, format, arguments);
    va_end(arguments);
}

/* Returns the panel's width. */
static int32_t draw_column(const hud *display, int32_t right, const hud_line *lines, int32_t count)
{
    size_t longest = 0;
    for (int32_t i = 0; i < count; i++)
        longest = MAX(longest, text_length(lines[i].label) + text_length(lines[i].value));

    /* The width moves in steps of four characters, so that it seldom follows a changing number. */
    int32_t padding = display->column;
    int32_t width = (int32_t)(longest + 5) / 4 * 4 * display->column + 2 * padding;
    int32_t x = right - width;
    hud_panel(display, (tsr_rect){x, display->free.y, width, count * display->row + padding});

    for (int32_t i = 0; i < count; i++) {
        int32_t y = display->free.y + padding / 2 + i * display->row;
        hud_text(display, x + padding, y, HUD_LEFT, HUD_DIM, "%s", lines[i].label);
        hud_text(display, x + width - padding, y, HUD_RIGHT, lines[i].color, "%s", lines[i].value);
    }
    return width;
}

void hud_draw_rows(const hud *display)
{
    int32_t count = (int32_t)display->line_count;
    int32_t room = MAX((display->free.height - display->column) / display->row, 1);
    int32_t right = display->free.x + display->free.width;

    for (int32_t done = 0, columns = (count + room - 1) / room; columns > 0; columns--) {
        int32_t share = (count - done + columns - 1) / columns;
        right -= draw_column(display, right, &display->lines[done], share) + display->column;
        done += share;
    }
}

hud_number hud_count(uint64_t value)
{
    hud_number number;
    text digits = text_in(number.digits, sizeof number.digits);
    text_add(&digits, "%'llu", (unsigned long long)value);
    return number;
}

hud_number hud_cpu_name(uint32_t cpu)
{
    hud_number name;
    text letters = text_in(name.digits, sizeof name.digits);
    uint8_t kind = platform_describe()->cpu_kinds[cpu];
    text_add(&letters, kind == CPU_PLAIN ? "CPU %u" : "CPU %u %c", cpu, kind);
    return name;
}

/* A colour `position` 256ths of the way from one stop to the next, counted from the first. */
static uint32_t along(const uint32_t *stops, uint32_t position)
{
    const uint32_t *pair = &stops[position / 256], share = position % 256;
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |=
            ((pair[0] >> shift & 255) * (256 - share) + (pair[1] >> shift & 255) * share + 128) >>
            8 << shift;
    return color;
}

uint32_t hud_cpu_color(uint32_t cpu)
{
    static const uint32_t wheel[] = {0xff3fb6ff, 0xff9a7bff, 0xffff5fa8, 0xffff9a3c,
                                     0xffe6dc4a, 0xff45dc8c, 0xff3fb6ff};
    /* Steps of nearly the golden angle keep any few consecutive CPUs far apart. */
    const uint32_t length = (COUNT_OF(wheel) - 1) * 256, step = 949;
    return along(wheel, cpu * step % length);
}

uint32_t hud_heat_color(uint32_t level)
{
    static const uint32_t stops[] = {0xff2848c8, 0xff20b4d8, 0xff50d868, 0xfff8d838, 0xfff83830};
    return along(stops, MIN(level, 255) * (COUNT_OF(stops) - 1));
}
