/*
 * Reads and writes spans of a surface's pixels. The rest of the library knows only 0xAARRGGBB, so
 * every other pixel format is converted here.
 */
#include <tessera/surface.h>

#include "base.h"

static const tsr_format native_format = {4, {16, 8}, {8, 8}, {0, 8}};

static tsr_format format_of(const tsr_surface *surface)
{
    static const tsr_format left_out;
    return __builtin_memcmp(&surface->format, &left_out, sizeof left_out) ? surface->format
                                                                          : native_format;
}

tsr_rect tsr_rect_intersect(tsr_rect a, tsr_rect b)
{
    int32_t x = MAX(a.x, b.x);
    int32_t y = MAX(a.y, b.y);
    int64_t width = MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    if (width <= 0 || height <= 0)
        return (tsr_rect){x, y, 0, 0};
    return (tsr_rect){x, y, (int32_t)width, (int32_t)height};
}

static bool channel_fits(tsr_channel channel, uint32_t bytes)
{
    return channel.bits >= 1 && channel.bits <= 16 && channel.shift + channel.bits <= 8 * bytes;
}

bool tsr_surface_is_valid(const tsr_surface *surface)
{
    tsr_format format = format_of(surface);
    return surface->pixels && surface->width && surface->height && format.bytes >= 2 &&
           format.bytes <= 4 && channel_fits(format.red, format.bytes) &&
           channel_fits(format.green, format.bytes) && channel_fits(format.blue, format.bytes) &&
           (surface->pitch == 0 || surface->pitch >= (size_t)surface->width * format.bytes);
}

bool tsr_surface_is_native(const tsr_surface *surface)
{
    tsr_format format = format_of(surface);
    return __builtin_memcmp(&format, &native_format, sizeof format) == 0;
}

void *tsr_surface_at(const tsr_surface *surface, uint32_t x, uint32_t y)
{
    size_t bytes = format_of(surface).bytes;
    return (uint8_t *)surface->pixels + y * pitch_of(surface) + x * bytes;
}

static uint32_t decode_channel(uint32_t pixel, tsr_channel channel)
{
    uint32_t full = (1U << channel.bits) - 1;
    return (((pixel >> channel.shift) & full) * 255 + full / 2) / full;
}

/* Repeating the byte fills a channel of up to 16 bits, so that white stays white. */
static uint32_t encode_channel(uint32_t value, tsr_channel channel)
{
    return (value & 0xff) * 0x101 >> (16 - channel.bits) << channel.shift;
}

void tsr_surface_read(const tsr_surface *surface, uint32_t x, uint32_t y, uint32_t *colors,
                      uint32_t count)
{
    const uint8_t *source = tsr_surface_at(surface, x, y);
    if (tsr_surface_is_native(surface)) {
        copy_bytes(colors, source, count * sizeof *colors);
        return;
    }
    tsr_format format = surface->format;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        for (uint32_t byte = 0; byte < format.bytes; byte++)
            pixel |= (uint32_t)*source++ << (8 * byte);
        colors[i] = 0xff000000 | decode_channel(pixel, format.red) << 16 |
                    decode_channel(pixel, format.green) << 8 | decode_channel(pixel, format.blue);
    }
}

void tsr_surface_write(const tsr_surface *surface, uint32_t x, uint32_t y, const uint32_t *colors,
                       uint32_t count)
{
    uint8_t *destination = tsr_surface_at(surface, x, y);
    if (tsr_surface_is_native(surface)) {
        copy_bytes(destination, colors, count * sizeof *colors);
        return;
    }
    tsr_format format = surface->format;
    for (uint32_t i = 0; i < count; i++, destination += format.bytes) {
        uint32_t pixel = encode_channel(colors[i] >> 16, format.red) |
                         encode_channel(colors[i] >> 8, format.green) |
                         encode_channel(colors[i], format.blue);
        /* Constant sizes make these plain stores, which matters in video memory. */
        if (format.bytes == 4)
            copy_bytes(destination, &pixel, 4);
        else if (format.bytes == 3)
            copy_bytes(destination, &pixel, 3);
        else
            copy_bytes(destination, &pixel, 2);
    }
}
