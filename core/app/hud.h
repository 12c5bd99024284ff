/* Text, panels and colours for the HUD. Positions are the screen's pixels, whatever the render
 * scale. */
#ifndef CORE_APP_HUD_H
#define CORE_APP_HUD_H

#include <tessera/canvas.h>

#include "core/text.h"

#define HUD_TEXT 0xffeef2f7u
#define HUD_DIM 0xff93a0b4u
#define HUD_ACCENT 0xff5cc8ffu
#define HUD_GOOD 0xff6fe3a1u
#define HUD_WARNING 0xffffc857u
#define HUD_BAD 0xffff6b6bu

#define HUD_TRACK 0xff2b3444u /* The empty part of a meter. */

#define HUD_MAX_ROWS 48

typedef struct hud_line {
    char label[32], value[40];
    uint32_t color;
} hud_line;

typedef struct hud {
    tsr_surface surface;
    int32_t scale;       /* Pixels to a dot of the font. */
    int32_t column, row; /* The width of a character, and the height of a line. */
    tsr_rect free;       /* What the bars at the top and bottom leave, less a margin. */

    hud_line lines[HUD_MAX_ROWS];
    uint32_t line_count;
} hud;

typedef enum hud_align {
    HUD_LEFT,
    HUD_CENTER,
    HUD_RIGHT,
} hud_align;

/* The pixels to a dot that suit a surface. */
int32_t hud_scale(const tsr_surface *surface);

/* An empty HUD, at that scale. */
hud hud_on(const tsr_surface *surface);

/* Adds a row to the panel at the top right: a dim label and a coloured value. */
void hud_row(hud *display, const char *label, uint32_t color, const char *format, ...)
    PRINTF_LIKE(4);

/* Draws those rows at the top right of `free`, in several columns if it is too low for one. */
void hud_draw_rows(const hud *display);

/* One line of text with its top at y, and its left, middle or right at x. Returns its width. */
int32_t hud_text(const hud *display, int32_t x, int32_t y, hud_align align, uint32_t color,
                 const char *format, ...) PRINTF_LIKE(6);

/* The same on a panel of its own, one `row` high, to be legible over any picture. */
int32_t hud_label(const hud *display, int32_t x, int32_t y, hud_align align, uint32_t color,
                  const char *format, ...) PRINTF_LIKE(6);

/* Takes a strip, and a small gap, from the bottom of `free`. Returns the top of the strip. */
int32_t hud_take_bottom(hud *display, int32_t height);

/* Darkens a rectangle, as a ground for text. */
void hud_panel(const hud *display, tsr_rect area);

/* Draws the border just inside a rectangle. */
void hud_outline(const tsr_surface *surface, tsr_rect r, int32_t thickness, uint32_t color);

/* A whole number with commas between its thousands. */
typedef struct hud_number {
    char digits[28];
} hud_number;

hud_number hud_count(uint64_t value);

/* "CPU 3", with the letter of its kind after it if it has one. */
hud_number hud_cpu_name(uint32_t cpu);

/* The colour that stands for a CPU everywhere. */
uint32_t hud_cpu_color(uint32_t cpu);

/* Blue through green and yellow to red, for a level from 0 to 255. */
uint32_t hud_heat_color(uint32_t level);

#endif
