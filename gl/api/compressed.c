/*
 * OpenGL 1.3 has these functions, but leaves all compressed formats to extensions. With none of
 * those, the specification has each raise an error whatever its arguments are.
 */
#include "api.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

void glCompressedTexImage1D(GLenum target, GLint level, GLenum internalformat, GLsizei width,
                            GLint border, GLsizei imageSize, const GLvoid *data)
{
    valid_when_run(false, GL_INVALID_ENUM);
}

void glCompressedTexSubImage1D(GLenum target, GLint level, GLint xoffset, GLsizei width,
                               GLenum format, GLsizei imageSize, const GLvoid *data)
{
    valid_when_run(false, GL_INVALID_ENUM);
}

void glCompressedTexImage2D(GLenum target, GLint level, GLenum internalformat, GLsizei width,
                            GLsizei height, GLint border, GLsizei imageSize, const GLvoid *data)
{
    valid_when_run(false, GL_INVALID_ENUM);
}

void glCompressedTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset,
                               GLsizei width, GLsizei height, GLenum format, GLsizei imageSize,
                               const GLvoid *data)
{
    valid_when_run(false, GL_INVALID_ENUM);
}

void glCompressedTexImage3D(GLenum target, GLint level, GLenum internalformat, GLsizei width,
                            GLsizei height, GLsizei depth, GLint border, GLsizei imageSize,
                            const GLvoid *data)
{
    valid_when_run(false, GL_INVALID_ENUM);
}

void glCompressedTexSubImage3D(GLenum target, GLint level, GLint xoffset, GLint yoffset,
                               GLint zoffset, GLsizei width, GLsizei height, GLsizei depth,
                               GLenum format, GLsizei imageSize, const GLvoid *data)
{
    valid_when_run(false, GL_INVALID_ENUM);
}

void glGetCompressedTexImage(GLenum target, GLint lod, GLvoid *img)
{
    valid_operation(false);
}

/* NOLINTEND(misc-unused-parameters) */
