/* Rectangles of pixels in the caller's memory. A colour is 0xAARRGGBB throughout the library. */
#ifndef TESSERA_SURFACE_H
#define TESSERA_SURFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TSR_MAX_SIZE 8192 /* The widest or tallest render target. */

typedef struct tsr_rect {
    int32_t x, y, width, height; /* y counts down from the top row. */
} tsr_rect;

typedef struct tsr_channel {
    uint8_t shift, bits;
} tsr_channel;

/* A little-endian pixel, as Multiboot2, VBE and GOP describe one. All zero means 0xAARRGGBB. */
typedef struct tsr_format {
    uint8_t bytes; /* 2, 3 or 4 */
    tsr_channel red, green, blue;
} tsr_format;

typedef struct tsr_surface {
    void *pixels; /* The top-left pixel. Any alignment works; 64 bytes is fastest. */
    uint32_t width, height;
    size_t pitch; /* Bytes from one row to the next. 0: rows are packed. */
    tsr_format format;
} tsr_surface;

/* Depth runs from 0 at the near plane to 1 at the far plane. Rows are packed. */
typedef struct tsr_depth_surface {
    float *values;
    uint32_t width, height;
} tsr_depth_surface;

/* Rows are packed. */
typedef struct tsr_stencil_surface {
    uint8_t *values;
    uint32_t width, height;
} tsr_stencil_surface;

/* The part that two rectangles share, which has no width and no height if there is none. */
tsr_rect tsr_rect_intersect(tsr_rect a, tsr_rect b);

bool tsr_surface_is_valid(const tsr_surface *surface);

/* The address of a pixel. */
void *tsr_surface_at(const tsr_surface *surface, uint32_t x, uint32_t y);

/* Whether the pixels in memory are 0x??RRGGBB words, so that nothing needs converting. */
bool tsr_surface_is_native(const tsr_surface *surface);

/* Move `count` colours from or to one row, converting the format. They must be inside it. */
void tsr_surface_read(const tsr_surface *surface, uint32_t x, uint32_t y, uint32_t *colors,
                      uint32_t count);
void tsr_surface_write(const tsr_surface *surface, uint32_t x, uint32_t y, const uint32_t *colors,
                       uint32_t count);

/* The CRC-32 of the picture as R, G, B bytes, rows from the top. */
uint32_t tsr_surface_hash(const tsr_surface *surface);

/* CRC-32 as in zlib: start from 0, and pass the result back in to continue. */
uint32_t tsr_crc32(uint32_t crc, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
