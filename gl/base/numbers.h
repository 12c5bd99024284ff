/* The numbers in a program's arrays and images, which OpenGL describes by a type's name. */
#ifndef GL_BASE_NUMBERS_H
#define GL_BASE_NUMBERS_H

#include "base.h"

/* 0: it is not a plain number. */
static inline uint32_t size_of_type(GLenum type)
{
    if (type == GL_DOUBLE)
        return 8;
    if (type < GL_BYTE || type > GL_FLOAT)
        return 0;
    return type <= GL_UNSIGNED_BYTE ? 1 : type <= GL_UNSIGNED_SHORT ? 2 : 4;
}

/* The value that stands for 1 in a colour or a normal. */
static inline double unit_of_type(GLenum type)
{
    static const double units[] = {INT8_MAX,   UINT8_MAX, INT16_MAX,
                                   UINT16_MAX, INT32_MAX, UINT32_MAX};
    return type < GL_FLOAT ? units[type - GL_BYTE] : 1;
}

#define FOR_EACH_TYPE(X)           \
    X(GL_BYTE, GLbyte)             \
    X(GL_UNSIGNED_BYTE, GLubyte)   \
    X(GL_SHORT, GLshort)           \
    X(GL_UNSIGNED_SHORT, GLushort) \
    X(GL_INT, GLint)               \
    X(GL_UNSIGNED_INT, GLuint)     \
    X(GL_FLOAT, GLfloat)           \
    X(GL_DOUBLE, GLdouble)

#define LOAD_AS(name, c_type)                                                         \
    case name: {                                                                      \
        c_type value;                                                                 \
        copy_bytes(&value, (const char *)array + index * sizeof value, sizeof value); \
        return value;                                                                 \
    }

#define STORE_AS(name, c_type)                                                  \
    case name: {                                                                \
        const c_type value = (c_type)number;                                    \
        copy_bytes((char *)array + index * sizeof value, &value, sizeof value); \
        return;                                                                 \
    }

/* Neither needs any alignment. A double holds every value of every type. */
ALWAYS_INLINE double load_number(GLenum type, const void *array, size_t index)
{
    switch (type) {
        FOR_EACH_TYPE(LOAD_AS)
    default:
        return 0;
    }
}

/* The type must have room for it. */
static inline void store_number(GLenum type, void *array, size_t index, double number)
{
    switch (type) {
        FOR_EACH_TYPE(STORE_AS)
    default:
        return;
    }
}

#endif
