/* Moves rows between an image and words, through the scales, biases and maps of glPixelTransfer. */
#ifndef GL_PIXELS_TRANSFER_H
#define GL_PIXELS_TRANSFER_H

#include "image.h"

/* Colour indexes become colours. */
void tgl_unpack_row(const tgl_image *image, GLint y, GLint z, uint32_t *words);

/* `count` of them, from `x`. A texture's go out unchanged, and its luminance is only its red. */
void tgl_pack_row(const tgl_image *image, GLint x, GLint y, GLint z, const uint32_t *words,
                  GLint count, bool is_texture);

/* Describes words, in rows from the bottom, as an image that could be given to a command. */
tgl_image tgl_image_of_words(GLenum kind, GLint width, GLint height, const uint32_t *words);

/* GL_COLOR, GL_DEPTH or GL_STENCIL. */
static inline GLenum kind_of(GLenum format)
{
    return format == GL_DEPTH_COMPONENT ? GL_DEPTH
           : format == GL_STENCIL_INDEX ? GL_STENCIL
                                        : GL_COLOR;
}

#endif
