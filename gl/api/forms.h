/* Many functions exist for each of several types and sizes, and again with a pointer. */
#ifndef GL_API_FORMS_H
#define GL_API_FORMS_H

#include "api.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names. */

#define PARAMETERS1(type) type x
#define PARAMETERS2(type) type x, type y
#define PARAMETERS3(type) type x, type y, type z
#define PARAMETERS4(type) type x, type y, type z, type w

/* `unit` is the number that stands for 1. */
#define VALUE1(x, y, z, w, unit) VALUE4(x, 0, 0, unit, unit)
#define VALUE2(x, y, z, w, unit) VALUE4(x, y, 0, unit, unit)
#define VALUE3(x, y, z, w, unit) VALUE4(x, y, z, unit, unit)
#define VALUE4(x, y, z, w, unit) \
    ((float4){(float)(x), (float)(y), (float)(z), (float)(w)} / (float)(unit))

/* Both forms, which call take(what, value). */
#define DEFINE(name, size, type, unit, take, what)             \
    void name(PARAMETERS##size(type))                          \
    {                                                          \
        take(what, VALUE##size(x, y, z, w, unit));             \
    }                                                          \
    void name##v(const type *v)                                \
    {                                                          \
        take(what, VALUE##size(v[0], v[1], v[2], v[3], unit)); \
    }

#define ALIASES(name, suffix) \
    ALIAS(name, suffix);      \
    ALIAS(name##v, suffix);

#define DEFINE_WITH_ALIASES(name, size, type, unit, take, what, suffix) \
    DEFINE(name, size, type, unit, take, what)                          \
    ALIASES(name, suffix)

/* Each calls X(name, size, type, unit, ...) for the types that such values come in. */
#define COORDINATE_TYPES(X, name, size, ...)        \
    X(name##size##s, size, GLshort, 1, __VA_ARGS__) \
    X(name##size##i, size, GLint, 1, __VA_ARGS__)   \
    X(name##size##f, size, GLfloat, 1, __VA_ARGS__) \
    X(name##size##d, size, GLdouble, 1, __VA_ARGS__)

#define NORMAL_TYPES(X, name, size, ...)                    \
    X(name##size##b, size, GLbyte, INT8_MAX, __VA_ARGS__)   \
    X(name##size##s, size, GLshort, INT16_MAX, __VA_ARGS__) \
    X(name##size##i, size, GLint, INT32_MAX, __VA_ARGS__)   \
    X(name##size##f, size, GLfloat, 1, __VA_ARGS__)         \
    X(name##size##d, size, GLdouble, 1, __VA_ARGS__)

#define COLOR_TYPES(X, name, size, ...)                        \
    NORMAL_TYPES(X, name, size, __VA_ARGS__)                   \
    X(name##size##ub, size, GLubyte, UINT8_MAX, __VA_ARGS__)   \
    X(name##size##us, size, GLushort, UINT16_MAX, __VA_ARGS__) \
    X(name##size##ui, size, GLuint, UINT32_MAX, __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
