/*
 * Scaled and blended images. Colours are weighted by their alpha before they are filtered, so that
 * the colour of a clear pixel does not show as a fringe.
 */
#include <tessera/canvas.h>

#include "../base/base.h"

#define SPAN_LENGTH 256 /* Pixels that are converted at a time, on the stack. */

/* Blue, green, red and alpha, where 255 x 255 is all. */
typedef struct weighted {
    uint32_t channels[4];
} weighted;

/* The two pixels of the image that one of the area lies between, and the second's share of 256. */
typedef struct tap {
    uint32_t first, second, share;
} tap;

static tap tap_at(int64_t position, int64_t length, int32_t start, int32_t size, bool smooth)
{
    const int64_t centre = (2 * position + 1) * size * 128 / length;
    const int64_t place = smooth ? MIN(MAX(centre - 128, 0), 256 * (size - 1)) : centre / 256 * 256;
    return (tap){start + place / 256, start + (place + 255) / 256, place % 256};
}

static void add_pixel(weighted *sum, const tsr_surface *image, uint32_t x, uint32_t y,
                      uint32_t weight)
{
    if (weight == 0)
        return;
    uint32_t color;
    tsr_surface_read(image, x, y, &color, 1);
    const uint32_t alpha = color >> 24;
    for (int i = 0; i < 4; i++)
        sum->channels[i] += (i == 3 ? 255 : color >> 8 * i & 255) * alpha * weight;
}

static weighted sample(const tsr_surface *image, tap x, tap y)
{
    weighted sum = {{0}};
    add_pixel(&sum, image, x.first, y.first, (256 - x.share) * (256 - y.share));
    add_pixel(&sum, image, x.second, y.first, x.share * (256 - y.share));
    add_pixel(&sum, image, x.first, y.second, (256 - x.share) * y.share);
    add_pixel(&sum, image, x.second, y.second, x.share * y.share);
    for (int i = 0; i < 4; i++)
        sum.channels[i] >>= 16;
    return sum;
}

static uint32_t over(weighted top, uint32_t tint, uint32_t under)
{
    const uint32_t all = 255 * 255, opacity = tint >> 24;
    const uint32_t left = all - top.channels[3] * opacity / 255;
    uint32_t color = 0;
    for (int i = 0; i < 4; i++) {
        const uint32_t own = top.channels[i] * opacity / 255 * (i == 3 ? 255 : tint >> 8 * i & 255);
        color |= MIN((own + (under >> 8 * i & 255) * left + all / 2) / all, 255) << 8 * i;
    }
    return color;
}

void tsr_draw_image(const tsr_surface *surface, tsr_rect area, const tsr_surface *image,
                    const tsr_image_style *style)
{
    if (!tsr_surface_is_valid(surface) || !tsr_surface_is_valid(image))
        return;
    const tsr_image_style how = style ? *style : (tsr_image_style){0};
    const tsr_rect all = {0, 0, (int32_t)image->width, (int32_t)image->height};
    const tsr_rect part = tsr_rect_intersect(how.part ? *how.part : all, all);
    const tsr_rect shown = tsr_rect_intersect(
        area, (tsr_rect){0, 0, (int32_t)surface->width, (int32_t)surface->height});
    const uint32_t tint = how.tint ? *how.tint : 0xffffffff;

    for (int32_t left = shown.x; part.width && left < shown.x + shown.width; left += SPAN_LENGTH) {
        const uint32_t count = MIN(shown.x + shown.width - left, SPAN_LENGTH);
        tap columns[SPAN_LENGTH];
        for (uint32_t i = 0; i < count; i++)
            columns[i] =
                tap_at((int64_t)left + i - area.x, area.width, part.x, part.width, how.smooth);
        for (int32_t y = shown.y; y < shown.y + shown.height; y++) {
            const tap row =
                tap_at((int64_t)y - area.y, area.height, part.y, part.height, how.smooth);
            uint32_t run[SPAN_LENGTH];
            tsr_surface_read(surface, left, y, run, count);
            for (uint32_t i = 0; i < count; i++)
                run[i] = over(sample(image, columns[i], row), tint, run[i]);
            tsr_surface_write(surface, left, y, run, count);
        }
    }
}
