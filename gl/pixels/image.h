/*
 * Images in the program's memory. On the library's side each pixel is one word: 0xAARRGGBB, a
 * depth's bits, or a stencil value.
 */
#ifndef GL_PIXELS_IMAGE_H
#define GL_PIXELS_IMAGE_H

#include "../state/context.h"

typedef struct tgl_image {
    GLenum format, type;
    GLint sizes[3];
    uint8_t *data; /* The first pixel, or for a bitmap the byte that holds it. It may be NULL. */
    size_t pixel_bytes, row_bytes, slice_bytes;
    uint32_t first_bit;
    bool swaps_bytes, is_lsb_first;
} tgl_image;

/* Rows with nothing between them, as a display list keeps an image. */
extern const tgl_pixel_store tgl_tight_store;

/* The error that this pair raises, or 0. */
GLenum tgl_format_error(GLenum format, GLenum type);

/* The format and the type are valid. Only an image of three dimensions skips any slices. */
tgl_image tgl_lay_out_image(const tgl_pixel_store *store, uint32_t dimensions, const GLint sizes[3],
                            GLenum format, GLenum type, const void *data);

/* An image that is given to a command, which may come from a display list. */
tgl_image tgl_given_image(uint32_t dimensions, const GLint sizes[3], GLenum format, GLenum type,
                          const void *data);

/* A copy for tgl_tight_store, which the caller releases. NULL: there is no memory. */
void *tgl_tighten(const tgl_image *image, size_t *size);

/*
 * One pixel's own numbers. A colour is completed to red, green, blue and alpha. A depth or an
 * index is the first number. Luminance is read into all three, and written from red.
 */
float4 tgl_read_pixel(const tgl_image *image, GLint x, GLint y, GLint z);
void tgl_write_pixel(const tgl_image *image, GLint x, GLint y, GLint z, float4 value);

static inline uint8_t *row_of(const tgl_image *image, GLint y, GLint z)
{
    return image->data + (size_t)z * image->slice_bytes + (size_t)y * image->row_bytes;
}

static inline bool bit_of(const tgl_image *image, GLint x, GLint y, GLint z)
{
    const uint32_t bit = image->first_bit + (uint32_t)x;
    return row_of(image, y, z)[bit / 8] >> (image->is_lsb_first ? bit % 8 : 7 - bit % 8) & 1;
}

/* A format's components, as letters in their order. NULL: there is no such format. */
const char *tgl_components_of(GLenum format);

#endif
