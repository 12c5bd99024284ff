/* 2D drawing on any surface. Everything is clipped to it, and blended by the colour's alpha. */
#ifndef TESSERA_CANVAS_H
#define TESSERA_CANVAS_H

#include "surface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The cell of one character at scale 1. */
#define TSR_GLYPH_WIDTH 7
#define TSR_GLYPH_HEIGHT 13
#define TSR_MAX_TEXT_SCALE 1024

/* With an alpha of 255 these three never read the surface, so they suit video memory. */
void tsr_fill_rect(const tsr_surface *surface, tsr_rect rect, uint32_t color);

/* One pixel wide, with both ends. */
void tsr_draw_line(const tsr_surface *surface, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                   uint32_t color);

/*
 * Draws printable ASCII from the cell whose top left is (x, y), `scale` pixels to a dot, with the
 * steps of larger sizes smoothed. '\n' starts a line; other bytes show a box.
 */
void tsr_draw_text(const tsr_surface *surface, int32_t x, int32_t y, uint32_t scale, uint32_t color,
                   const char *text);

/* The pixels that the longest line of a text takes. */
int32_t tsr_text_width(uint32_t scale, const char *text);

typedef struct tsr_image_style {
    const tsr_rect *part; /* Of the image. NULL: all of it. */
    const uint32_t *tint; /* Multiplies its colours and its alpha. NULL: white. */
    bool smooth;          /* Filter bilinearly, in place of taking the nearest pixel. */
} tsr_image_style;

/* Stretches an image over `area`, blended by its own alpha. `style` may be NULL. */
void tsr_draw_image(const tsr_surface *surface, tsr_rect area, const tsr_surface *image,
                    const tsr_image_style *style);

/* Copies part of `source`, converting the format. The two must not overlap in memory. */
void tsr_blit(const tsr_surface *surface, int32_t x, int32_t y, const tsr_surface *source,
              tsr_rect part);

#ifdef __cplusplus
}
#endif

#endif
