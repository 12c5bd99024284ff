/* A display list keeps its own copy of an image, with the unpacking settings already applied. */
#ifndef GL_LISTS_IMAGES_H
#define GL_LISTS_IMAGES_H

#include "compile.h"

/* As RECORDED, for a call whose last argument is an image. */
#define RECORDED_WITH_IMAGE(dimensions, sizes, format, type, pixels, function, ...) \
    (gl->is_recording &&                                                            \
     tgl_record_with_image(CALL(function, __VA_ARGS__), dimensions, sizes, format, type, pixels))

bool tgl_record_with_image(tgl_call call, uint32_t dimensions, const GLint sizes[3], GLenum format,
                           GLenum type, const void *pixels);

#endif
