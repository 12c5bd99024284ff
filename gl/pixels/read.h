/* Reads the buffers. `rect` is x, y, width and height in the window, and may reach outside it. */
#ifndef GL_PIXELS_READ_H
#define GL_PIXELS_READ_H

#include "transfer.h"

/* Whether there is a buffer of that kind. */
bool tgl_has_buffer(GLenum kind);

/* What lies outside the window is left as it was. */
void tgl_read_into(const tgl_image *image, GLint x, GLint y);

/* For tgl_image_of_words, with zero outside. The caller releases them. NULL: there is no memory. */
uint32_t *tgl_read_words(GLenum kind, const GLint rect[4]);

#endif
