/*
 * 2D drawing for a HUD: rectangles, lines, text and copies. It stands beside the 3D pipeline and
 * shares nothing with it. Every shape is cut into spans of one row, so clipping and blending are
 * written once.
 */
#include <tessera/canvas.h>

#include "../base/base.h"
#include "font.h"

#define SPAN_LENGTH 256 /* Pixels that are converted at a time, on the stack. */

/* A colour on a surface, with what every span needs worked out once. */
typedef struct brush {
    const tsr_surface *surface;
    uint32_t color;
    uint8_t *words; /* The pixels, if they need no conversion. */
    size_t pitch;
} brush;

/* Two pixels at any alignment. Under emulation, plain 64-bit code is faster than vector code. */
typedef uint64_t pixel_pair __attribute__((aligned(1), may_alias));
typedef uint32_t single_pixel __attribute__((aligned(1), may_alias));

static brush brush_for(const tsr_surface *surface, uint32_t color)
{
    return (brush){
        .surface = surface,
        .color = color,
        .words = tsr_surface_is_native(surface) ? surface->pixels : NULL,
        .pitch = pitch_of(surface),
    };
}

/* Each channel is (over x alpha + under x (255 - alpha)) / 255, rounded, in a 16-bit field. */
static inline uint64_t mix_pair(uint64_t under, uint64_t over, uint64_t alpha)
{
    const uint64_t low_bytes = 0x00ff00ff00ff00ff, half = 0x0080008000800080;
    uint64_t even = (over & low_bytes) * alpha + half + (under & low_bytes) * (255 - alpha);
    uint64_t odd =
        (over >> 8 & low_bytes) * alpha + half + (under >> 8 & low_bytes) * (255 - alpha);
    return ((even + (even >> 8 & low_bytes)) >> 8 & low_bytes) |
           ((odd + (odd >> 8 & low_bytes)) & ~low_bytes);
}

static void paint_words(void *words, uint32_t count, uint32_t color)
{
    uint64_t alpha = color >> 24;
    uint64_t over = (color | 0xff000000) * UINT64_C(0x100000001);
    pixel_pair *pairs = words;
    single_pixel *last = (single_pixel *)words + count - 1;

    if (alpha == 255) {
        for (uint32_t i = 0; i < count / 2; i++)
            pairs[i] = over;
        *last = color;
        return;
    }
    for (uint32_t i = 0; i < count / 2; i++)
        pairs[i] = mix_pair(pairs[i], over, alpha);
    if (count % 2)
        *last = (uint32_t)mix_pair(*last, over, alpha);
}

/* Paints from `left` up to `right` in one row. They are 64-bit so that no caller can overflow. */
static void paint_span(const brush *paint, int64_t left, int64_t right, int64_t y)
{
    const tsr_surface *surface = paint->surface;
    left = MAX(left, 0);
    right = MIN(right, (int64_t)surface->width);
    if (y < 0 || y >= surface->height || left >= right)
        return;

    if (paint->words) {
        paint_words(paint->words + y * paint->pitch + left * sizeof(uint32_t), right - left,
                    paint->color);
        return;
    }
    for (uint32_t run[SPAN_LENGTH]; left < right; left += SPAN_LENGTH) {
        uint32_t count = MIN(right - left, SPAN_LENGTH);
        if (paint->color >> 24 != 255)
            tsr_surface_read(surface, left, y, run, count);
        paint_words(run, count, paint->color);
        tsr_surface_write(surface, left, y, run, count);
    }
}

static tsr_rect whole(const tsr_surface *surface)
{
    return (tsr_rect){0, 0, (int32_t)surface->width, (int32_t)surface->height};
}

void tsr_fill_rect(const tsr_surface *surface, tsr_rect rect, uint32_t color)
{
    if (!tsr_surface_is_valid(surface))
        return;
    brush paint = brush_for(surface, color);
    rect = tsr_rect_intersect(rect, whole(surface));
    for (int32_t row = 0; row < rect.height; row++)
        paint_span(&paint, rect.x, rect.x + rect.width, rect.y + row);
}

void tsr_draw_line(const tsr_surface *surface, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                   uint32_t color)
{
    if (!tsr_surface_is_valid(surface))
        return;
    brush paint = brush_for(surface, color);

    /* Walk the longer axis upwards, so that the order of the ends makes no difference. */
    int64_t dx = (int64_t)x1 - x0, dy = (int64_t)y1 - y0;
    bool steep = MAX(dy, -dy) > MAX(dx, -dx);
    if ((steep ? dy : dx) < 0) {
        x0 = x1, y0 = y1;
        dx = -dx, dy = -dy;
    }
    int64_t start = steep ? y0 : x0, length = steep ? dy : dx;
    int64_t side = steep ? x0 : y0, rise = steep ? dx : dy;
    int64_t last = MIN(length, (steep ? surface->height : surface->width) - 1 - start);

    for (int64_t step = MAX(-start, 0); step <= last; step++) {
        /* Both factors are below 2^32. */
        uint64_t product = (uint64_t)step * (uint64_t)MAX(rise, -rise);
        int64_t offset = length ? (int64_t)((product + length / 2) / length) : 0;
        int64_t along = start + step, across = rise < 0 ? side - offset : side + offset;
        int64_t x = steep ? across : along;
        paint_span(&paint, x, x + 1, steep ? along : across);
    }
}

/*
 * One line of pixels through a row of dots. Where two dots touch only at a corner, the empty dots
 * beside that corner get a wedge, `wedge` pixels wide here. `nearest` is the closer next row.
 */
static void paint_dots(const brush *paint, int64_t x, int64_t y, int64_t scale, uint32_t dots,
                       uint32_t nearest, int64_t wedge)
{
    uint32_t beside_corner = wedge ? nearest & ~dots : 0;
    uint32_t left_wedges = beside_corner & (dots & ~nearest) << 1;
    uint32_t right_wedges = beside_corner & (dots & ~nearest) >> 1;

    while (dots) {
        int first = __builtin_ctz(dots);
        int end = first + __builtin_ctz(~(dots >> first));
        paint_span(paint, x + first * scale - (right_wedges << 1 >> first & 1) * wedge,
                   x + end * scale + (left_wedges >> end & 1) * wedge, y);
        dots &= ~0U << end;
    }
}

static void paint_glyph(const brush *paint, int64_t x, int64_t y, int64_t scale, char character)
{
    uint32_t above = 0, dots = tsr_font_row(character, 0);
    for (int32_t row = 0; row < TSR_GLYPH_HEIGHT; row++) {
        uint32_t below = tsr_font_row(character, row + 1);
        for (int64_t line = 0; dots && line < scale; line++) {
            int64_t from_edge = MIN(line, scale - 1 - line);
            paint_dots(paint, x, y + row * scale + line, scale, dots,
                       line == from_edge ? above : below, scale / 2 - from_edge);
        }
        above = dots;
        dots = below;
    }
}

void tsr_draw_text(const tsr_surface *surface, int32_t x, int32_t y, uint32_t scale, uint32_t color,
                   const char *text)
{
    if (!tsr_surface_is_valid(surface) || !text || scale > TSR_MAX_TEXT_SCALE)
        return;
    brush paint = brush_for(surface, color);
    int64_t width = TSR_GLYPH_WIDTH * scale, height = TSR_GLYPH_HEIGHT * scale;

    for (int64_t left = x, top = y; *text && top < surface->height; text++) {
        if (*text == '\n') {
            left = x;
            top += height;
            continue;
        }
        if (*text != ' ' && top + height > 0 && left + width > 0 && left < surface->width)
            paint_glyph(&paint, left, top, scale, *text);
        left += width;
    }
}

int32_t tsr_text_width(uint32_t scale, const char *text)
{
    uint64_t longest = 0;
    for (uint64_t length = 0; text && *text; text++) {
        length = *text == '\n' ? 0 : length + 1;
        longest = MAX(longest, length);
    }
    return (int32_t)MIN(longest * TSR_GLYPH_WIDTH * MIN(scale, TSR_MAX_TEXT_SCALE), INT32_MAX);
}

void tsr_blit(const tsr_surface *surface, int32_t x, int32_t y, const tsr_surface *source,
              tsr_rect part)
{
    if (!tsr_surface_is_valid(surface) || !tsr_surface_is_valid(source))
        return;
    int64_t dx = (int64_t)x - part.x, dy = (int64_t)y - part.y;
    part = tsr_rect_intersect(part, whole(source));
    int64_t left = MAX(part.x, -dx), right = MIN(part.x + part.width, surface->width - dx);
    int64_t top = MAX(part.y, -dy), bottom = MIN(part.y + part.height, surface->height - dy);

    for (int64_t row = top; row < bottom; row++) {
        uint32_t run[SPAN_LENGTH];
        for (int64_t column = left; column < right; column += SPAN_LENGTH) {
            uint32_t count = MIN(right - column, SPAN_LENGTH);
            tsr_surface_read(source, column, row, run, count);
            tsr_surface_write(surface, column + dx, row + dy, run, count);
        }
    }
}
