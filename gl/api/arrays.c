/* Vertex arrays. They are read at once, whether to be drawn or to go into a display list. */
#include "arrays.h"

#include "api.h"

/* ---- Describing them ---- */

tgl_array_settings *tgl_array_named(GLenum name)
{
    tgl_array_settings *arrays = gl->client.vertex.arrays;
    if (name == GL_TEXTURE_COORD_ARRAY)
        return &arrays[TEXCOORD + gl->client.vertex.active_texture % TEXTURE_UNITS];
    if (name == GL_EDGE_FLAG_ARRAY || name == GL_INDEX_ARRAY)
        return &arrays[name == GL_INDEX_ARRAY ? INDEX_ARRAY : EDGE_FLAG];
    const int place = PLACE_AMONG(name, GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY,
                                  GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY);
    return place < 0 ? NULL : &arrays[place];
}

static void switch_array(GLenum name, bool is_enabled)
{
    tgl_array_settings *array = tgl_array_named(name);
    if (is_ready() && valid_enum(array != NULL))
        array->is_enabled = is_enabled;
}

void glEnableClientState(GLenum cap)
{
    switch_array(cap, true);
}

void glDisableClientState(GLenum cap)
{
    switch_array(cap, false);
}

void glClientActiveTexture(GLenum texture)
{
    if (is_ready() && valid_enum(texture - GL_TEXTURE0 < TEXTURE_UNITS))
        gl->client.vertex.active_texture = texture;
}

static void point_array(GLenum name, GLint size, GLenum type, GLsizei stride, const void *pointer)
{
    tgl_array_settings *array = tgl_array_named(name);
    if (is_ready() && valid_value(stride >= 0))
        *array = (tgl_array_settings){
            array->is_enabled, size, stride, type, pointer, gl->client.vertex.array_buffer};
}

static bool is_coordinate_type(GLenum type)
{
    return IS_AMONG(type, GL_SHORT, GL_INT, GL_FLOAT, GL_DOUBLE);
}

void glVertexPointer(GLint size, GLenum type, GLsizei stride, const GLvoid *ptr)
{
    if (valid_value(size >= 2 && size <= 4) && valid_enum(is_coordinate_type(type)))
        point_array(GL_VERTEX_ARRAY, size, type, stride, ptr);
}

void glNormalPointer(GLenum type, GLsizei stride, const GLvoid *ptr)
{
    if (valid_enum(is_coordinate_type(type) || type == GL_BYTE))
        point_array(GL_NORMAL_ARRAY, 3, type, stride, ptr);
}

void glColorPointer(GLint size, GLenum type, GLsizei stride, const GLvoid *ptr)
{
    if (valid_value(size == 3 || size == 4) && valid_enum(size_of_type(type)))
        point_array(GL_COLOR_ARRAY, size, type, stride, ptr);
}

void glSecondaryColorPointer(GLint size, GLenum type, GLsizei stride, const void *pointer)
{
    if (valid_value(size == 3) && valid_enum(size_of_type(type)))
        point_array(GL_SECONDARY_COLOR_ARRAY, size, type, stride, pointer);
}

void glIndexPointer(GLenum type, GLsizei stride, const GLvoid *ptr)
{
    if (valid_enum(is_coordinate_type(type) || type == GL_UNSIGNED_BYTE))
        point_array(GL_INDEX_ARRAY, 1, type, stride, ptr);
}

void glFogCoordPointer(GLenum type, GLsizei stride, const void *pointer)
{
    if (valid_enum(type == GL_FLOAT || type == GL_DOUBLE))
        point_array(GL_FOG_COORD_ARRAY, 1, type, stride, pointer);
}

void glTexCoordPointer(GLint size, GLenum type, GLsizei stride, const GLvoid *ptr)
{
    if (valid_value(size >= 1 && size <= 4) && valid_enum(is_coordinate_type(type)))
        point_array(GL_TEXTURE_COORD_ARRAY, size, type, stride, ptr);
}

void glEdgeFlagPointer(GLsizei stride, const GLvoid *ptr)
{
    point_array(GL_EDGE_FLAG_ARRAY, 1, GL_UNSIGNED_BYTE, stride, ptr);
}

void glInterleavedArrays(GLenum format, GLsizei stride, const GLvoid *pointer)
{
    /* The words of each of these arrays, by format. A colour of one word is four bytes. */
    static const GLenum names[] = {GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY, GL_NORMAL_ARRAY,
                                   GL_VERTEX_ARRAY};
    static const uint8_t formats[][COUNT(names)] = {
        {0, 0, 0, 2}, {0, 0, 0, 3}, {0, 1, 0, 2}, {0, 1, 0, 3}, {0, 3, 0, 3},
        {0, 0, 3, 3}, {0, 4, 3, 3}, {2, 0, 0, 3}, {4, 0, 0, 4}, {2, 1, 0, 3},
        {2, 3, 0, 3}, {2, 0, 3, 3}, {2, 4, 3, 3}, {4, 4, 3, 4},
    };
    if (!valid_value(stride >= 0) || !valid_enum(format - GL_V2F < COUNT(formats)))
        return;
    const uint8_t *words = formats[format - GL_V2F];
    stride = stride ? stride : 4 * (words[0] + words[1] + words[2] + words[3]);
    uintptr_t address = (uintptr_t)pointer;
    for (size_t i = 0; i < COUNT(names); address += 4 * (size_t)words[i++]) {
        switch_array(names[i], words[i]);
        if (words[i])
            point_array(names[i], words[i] == 1 ? 4 : words[i],
                        words[i] == 1 ? GL_UNSIGNED_BYTE : GL_FLOAT, stride, (const void *)address);
    }
    switch_array(GL_EDGE_FLAG_ARRAY, false);
    switch_array(GL_INDEX_ARRAY, false);
    switch_array(GL_SECONDARY_COLOR_ARRAY, false);
    switch_array(GL_FOG_COORD_ARRAY, false);
}

/* ---- Reading them ---- */

/* Where a pointer leads, and how many bytes lie from there on. False: not even `needed`. */
static bool resolve(GLuint name, const void **pointer, size_t needed, size_t *available)
{
    const tgl_buffer *buffer = name ? tgl_find(&gl->buffers, name) : NULL;
    const size_t offset = (uintptr_t)*pointer;
    if (!name) {
        *available = SIZE_MAX;
        return *pointer;
    }
    if (!buffer || !valid_operation(!buffer->is_mapped) || offset > buffer->size ||
        needed > buffer->size - offset)
        return false;
    *pointer = buffer->data + offset;
    *available = buffer->size - offset;
    return true;
}

/* An array that leads nowhere is left out. */
static void describe_arrays(tgl_source *source)
{
    source->attributes = 0;
    source->last_index = UINT32_MAX;
    for (uint32_t attribute = 0; attribute < INDEX_ARRAY; attribute++) {
        const tgl_array_settings *given = &gl->client.vertex.arrays[attribute];
        const size_t element = (size_t)given->size * size_of_type(given->type);
        const void *data = given->pointer;
        size_t available;
        if (!given->is_enabled || !resolve(given->buffer, &data, element, &available))
            continue;
        const size_t stride = given->stride ? (size_t)given->stride : element;
        const bool is_scaled = attribute >= NORMAL && attribute <= SECONDARY_COLOR;
        source->arrays[attribute] =
            (tgl_array){data, stride, given->type, (uint32_t)given->size,
                        is_scaled ? (float)(1 / unit_of_type(given->type)) : 1};
        source->attributes |= 1U << attribute;
        if (given->buffer)
            source->last_index =
                (uint32_t)MIN(source->last_index, (available - element) / MAX(stride, 1));
    }
}

void glArrayElement(GLint i)
{
    tgl_source source;
    describe_arrays(&source);
    for (uint32_t attribute = INDEX_ARRAY; attribute-- > 0;) {
        if (source.attributes >> attribute & 1)
            give_attribute(attribute, array_element(&source.arrays[attribute],
                                                    MIN((uint32_t)i, source.last_index)));
    }
}

static void draw(tgl_run run, GLenum index_type, const void *indices)
{
    tgl_source source = {
        .indices = indices, .index_type = index_type, .runs = &run, .run_count = 1};
    describe_arrays(&source);
    if (!(source.attributes >> POSITION & 1))
        return;
    if (gl->is_recording)
        tgl_record_source(&source);
    else
        tgl_draw_source(&source);
}

static bool can_draw(GLenum mode, GLsizei count)
{
    return is_ready() && valid_enum(mode <= GL_POLYGON) && valid_value(count >= 0);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    if (can_draw(mode, count) && valid_value(first >= 0))
        draw((tgl_run){.mode = mode, .first = (uint32_t)first, .count = (uint32_t)count}, 0, NULL);
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const GLvoid *indices)
{
    size_t available;
    if (can_draw(mode, count) &&
        valid_enum(IS_AMONG(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT)) &&
        resolve(gl->client.vertex.element_buffer, &indices, (size_t)count * size_of_type(type),
                &available))
        draw((tgl_run){.mode = mode, .count = (uint32_t)count}, type, indices);
}

void glDrawRangeElements(GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                         const GLvoid *indices)
{
    if (valid_value(start <= end))
        glDrawElements(mode, count, type, indices);
}

void glMultiDrawArrays(GLenum mode, const GLint *first, const GLsizei *count, GLsizei drawcount)
{
    for (GLsizei i = 0; can_draw(mode, drawcount) && i < drawcount; i++)
        glDrawArrays(mode, first[i], count[i]);
}

void glMultiDrawElements(GLenum mode, const GLsizei *count, GLenum type, const void *const *indices,
                         GLsizei drawcount)
{
    for (GLsizei i = 0; can_draw(mode, drawcount) && i < drawcount; i++)
        glDrawElements(mode, count[i], type, indices[i]);
}

/* A lock is only a promise by the program, of which nothing need be made. */
void glLockArraysEXT(GLint first, GLsizei count)
{
    if (is_ready() && valid_value(first >= 0 && count > 0) &&
        valid_operation(!gl->locked_arrays[1]))
        copy_bytes(gl->locked_arrays, (GLint[]){first, count}, sizeof gl->locked_arrays);
}

void glUnlockArraysEXT(void)
{
    if (is_ready() && valid_operation(gl->locked_arrays[1]))
        zero_bytes(gl->locked_arrays, sizeof gl->locked_arrays);
}

ALIAS(glClientActiveTexture, ARB);
ALIAS(glDrawRangeElements, EXT);
ALIAS(glFogCoordPointer, EXT);
ALIAS(glMultiDrawArrays, EXT);
ALIAS(glMultiDrawElements, EXT);
ALIAS(glSecondaryColorPointer, EXT);
