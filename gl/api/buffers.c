/* Buffer objects. A draw copies what it needs, so a change never has to wait for one. */
#include "names.h"

static GLuint *binding_of(GLenum target)
{
    if (!is_ready() || !valid_enum(target == GL_ARRAY_BUFFER || target == GL_ELEMENT_ARRAY_BUFFER))
        return NULL;
    return target == GL_ARRAY_BUFFER ? &gl->client.vertex.array_buffer
                                     : &gl->client.vertex.element_buffer;
}

static tgl_buffer *bound_buffer(GLenum target)
{
    const GLuint *name = binding_of(target);
    tgl_buffer *buffer = name ? tgl_find(&gl->buffers, *name) : NULL;
    return valid_operation(buffer != NULL) ? buffer : NULL;
}

void glGenBuffers(GLsizei n, GLuint *buffers)
{
    generate_names(&gl->buffers, n, buffers);
}

static void unbind(GLuint name)
{
    for (tgl_array_settings *array = gl->client.vertex.arrays;
         name && array < gl->client.vertex.arrays + ARRAYS; array++) {
        if (array->buffer == name) {
            array->buffer = 0;
            array->pointer = NULL;
        }
    }
    if (gl->client.vertex.array_buffer == name)
        gl->client.vertex.array_buffer = 0;
    if (gl->client.vertex.element_buffer == name)
        gl->client.vertex.element_buffer = 0;
}

void glDeleteBuffers(GLsizei n, const GLuint *buffers)
{
    delete_names(&gl->buffers, n, buffers, unbind);
}

GLboolean glIsBuffer(GLuint buffer)
{
    const tgl_buffer *found = tgl_find(&gl->buffers, buffer);
    return is_ready() && found && found->usage;
}

void glBindBuffer(GLenum target, GLuint buffer)
{
    GLuint *binding = binding_of(target);
    tgl_buffer *found = binding && buffer ? tgl_find_or_add(&gl->buffers, buffer) : NULL;
    if (found && !found->usage) {
        found->usage = GL_STATIC_DRAW;
        found->access = GL_READ_WRITE;
    }
    if (binding)
        *binding = found ? buffer : 0;
}

void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    tgl_buffer *buffer = bound_buffer(target);
    if (!buffer || !valid_value(size >= 0) ||
        !valid_enum(usage >= GL_STREAM_DRAW && usage <= GL_DYNAMIC_COPY && usage % 4 != 3))
        return;
    uint8_t *copy = data ? tgl_allocate((size_t)size) : tgl_allocate_zeroed((size_t)size);
    if (!copy)
        return;
    if (data)
        copy_bytes(copy, data, (size_t)size);
    tgl_release(buffer->data);
    *buffer = (tgl_buffer){buffer->object, copy, (size_t)size, usage, GL_READ_WRITE, false};
}

/* NULL: there is nothing to copy. */
static uint8_t *part_of(GLenum target, GLintptr offset, GLsizeiptr size)
{
    const tgl_buffer *buffer = bound_buffer(target);
    if (!buffer ||
        !valid_value(offset >= 0 && size >= 0 && (size_t)offset + (size_t)size <= buffer->size) ||
        !valid_operation(!buffer->is_mapped))
        return NULL;
    return size ? buffer->data + offset : NULL;
}

void glBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    uint8_t *part = part_of(target, offset, size);
    if (part && data)
        copy_bytes(part, data, (size_t)size);
}

void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data)
{
    const uint8_t *part = part_of(target, offset, size);
    if (part)
        copy_bytes(data, part, (size_t)size);
}

void *glMapBuffer(GLenum target, GLenum access)
{
    tgl_buffer *buffer = bound_buffer(target);
    if (!buffer || !valid_enum(IS_AMONG(access, GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE)) ||
        !valid_operation(!buffer->is_mapped))
        return NULL;
    buffer->access = access;
    buffer->is_mapped = true;
    return buffer->data;
}

GLboolean glUnmapBuffer(GLenum target)
{
    tgl_buffer *buffer = bound_buffer(target);
    if (!buffer || !valid_operation(buffer->is_mapped))
        return GL_FALSE;
    buffer->is_mapped = false;
    return GL_TRUE;
}

void glGetBufferParameteriv(GLenum target, GLenum pname, GLint *params)
{
    const tgl_buffer *buffer = bound_buffer(target);
    const int place =
        PLACE_AMONG(pname, GL_BUFFER_SIZE, GL_BUFFER_USAGE, GL_BUFFER_ACCESS, GL_BUFFER_MAPPED);
    if (buffer && valid_enum(place >= 0))
        *params = round_to_int((double[]){(double)buffer->size, buffer->usage, buffer->access,
                                          buffer->is_mapped}[place]);
}

void glGetBufferPointerv(GLenum target, GLenum pname, void **params)
{
    const tgl_buffer *buffer = bound_buffer(target);
    if (buffer && valid_enum(pname == GL_BUFFER_MAP_POINTER))
        *params = buffer->is_mapped ? buffer->data : NULL;
}

ALIAS(glBindBuffer, ARB);
ALIAS(glBufferData, ARB);
ALIAS(glBufferSubData, ARB);
ALIAS(glDeleteBuffers, ARB);
ALIAS(glGenBuffers, ARB);
ALIAS(glGetBufferParameteriv, ARB);
ALIAS(glGetBufferPointerv, ARB);
ALIAS(glGetBufferSubData, ARB);
ALIAS(glIsBuffer, ARB);
ALIAS(glMapBuffer, ARB);
ALIAS(glUnmapBuffer, ARB);
