#include "images.h"

#include "../pixels/image.h"

bool tgl_record_with_image(tgl_call call, uint32_t dimensions, const GLint sizes[3], GLenum format,
                           GLenum type, const void *pixels)
{
    /* An invalid call is kept without its image, and raises its error when it is executed. */
    if (!pixels || tgl_format_error(format, type) || (sizes[0] | sizes[1] | sizes[2]) < 0)
        return tgl_record(call, NULL, 0);
    const tgl_image image = tgl_given_image(dimensions, sizes, format, type, pixels);
    size_t size;
    void *tight = tgl_tighten(&image, &size);
    tgl_record(call, tight, size);
    tgl_release(tight);
    return true;
}
