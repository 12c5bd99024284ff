/* The image formats in which the host port can save a frame. */
#ifndef ARCH_HOST_PICTURE_FORMATS_H
#define ARCH_HOST_PICTURE_FORMATS_H

#include <stdio.h>
#include <tessera/surface.h>

/* `rgb` is rows of R, G, B and perhaps alpha bytes, with no gaps. A failed write may show only in
 * ferror(file). */
typedef bool picture_writer(FILE *file, const tsr_surface *rgb);

/* The writer that this name asks for: PNG's if it asks for none. Any other name is a failure. */
picture_writer *picture_writer_for(const char *path, bool with_alpha);

#endif
