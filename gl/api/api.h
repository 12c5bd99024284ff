/*
 * What OpenGL's functions share. Most read as one condition, from left to right: the call has not
 * gone into a display list, its arguments are valid, and what was drawn before it is in the batch.
 */
#ifndef GL_API_API_H
#define GL_API_API_H

#include "../execute/geometry.h"
#include "../lists/images.h"
#include "../pixels/image.h"
#include "../state/tables.h"

/* An extension's name for a function of this file. */
#define ALIAS(name, suffix) extern __typeof__(name) name##suffix __attribute__((alias(#name)))

static inline bool valid_enum(bool holds)
{
    return check(holds, GL_INVALID_ENUM);
}

static inline bool valid_value(bool holds)
{
    return check(holds, GL_INVALID_VALUE);
}

static inline bool valid_operation(bool holds)
{
    return check(holds, GL_INVALID_OPERATION);
}

static inline void raise_error(GLenum error)
{
    check(false, error);
}

/* For what is checked before it is recorded: a display list raises the error when it is called. */
static inline bool valid_when_run(bool holds, GLenum error)
{
    if (!holds && !RECORDED(raise_error, error))
        raise_error(error);
    return holds;
}

/* For what has no bearing on the vertices that are waiting. */
static inline bool is_ready(void)
{
    return valid_operation(gl->takes_commands);
}

/* For what has to come after them. */
static inline bool acting(void)
{
    if (!is_ready())
        return false;
    end_waiting();
    return true;
}

/* For what also changes the style. */
static inline bool changing(void)
{
    if (!acting())
        return false;
    gl->style = NULL;
    return true;
}

ALWAYS_INLINE void give_attribute(uint32_t attribute, float4 value)
{
    if (UNLIKELY(gl->is_recording))
        tgl_record_attribute(attribute, value);
    else if (attribute == POSITION)
        add_vertex(value);
    else
        set_attribute(attribute, value);
}

/* ---- Parameters. Each family's `fv` function does the work for its other three. ---- */

typedef struct floats {
    GLfloat values[4];
} floats;

/* A colour's integers span their whole range. */
static inline floats floats_of(const GLint *values, size_t count, bool is_color)
{
    floats converted = {{0}};
    for (size_t i = 0; i < count; i++)
        converted.values[i] = (GLfloat)(values[i] / (is_color ? unit_of_type(GL_INT) : 1));
    return converted;
}

/* A function that takes one number refuses a parameter that has more. */
static inline GLenum if_single(GLenum name, size_t count)
{
    return count == 1 ? name : GL_NONE;
}

static inline GLenum enum_of(GLfloat value)
{
    return (GLenum)round_to_int(value);
}

/* Stores the name that `value` stands for, if it is among the other arguments. */
#define SET_ENUM(field, value, ...) \
    (void)(valid_enum(IS_AMONG(enum_of(value), __VA_ARGS__)) && ((field) = enum_of(value)))

/* TARGET_1D or another, or -1. */
static inline int target_named(GLenum name)
{
    return PLACE_AMONG(name, GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP);
}

#endif
