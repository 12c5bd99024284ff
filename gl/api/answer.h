/* The answer to a query, before it is turned into the type that the program asked for. */
#ifndef GL_API_ANSWER_H
#define GL_API_ANSWER_H

#include "api.h"

typedef struct answer {
    size_t count;  /* 0: the query was invalid. */
    bool is_color; /* As integers, its values span their whole range. */
    double values[16];
} answer;

#define TYPE_OF(field) \
    _Generic((field), bool: GL_UNSIGNED_BYTE, bool *: GL_UNSIGNED_BYTE, GLint: GL_INT, GLint *: GL_INT, \
             GLuint: GL_INT, GLuint *: GL_INT, float: GL_FLOAT, float *: GL_FLOAT, float4: GL_FLOAT)

/* Each takes a variable, or an array of them. */
#define VALUES(field) answer_from(TYPE_OF(field), &(field), sizeof(field), false)
#define COLOR_VALUES(field) answer_from(TYPE_OF(field), &(field), sizeof(field), true)

static inline answer answer_from(GLenum type, const void *field, size_t size, bool is_color)
{
    answer made = {.count = size / MAX(size_of_type(type), 1), .is_color = is_color};
    for (size_t i = 0; i < made.count; i++)
        made.values[i] = load_number(type, field, i);
    return made;
}

static inline answer number(double value)
{
    return (answer){1, false, {value}};
}

static inline answer no_answer(GLenum error)
{
    check(false, error);
    return (answer){0};
}

typedef struct named_number {
    GLenum name;
    double value;
} named_number;

static inline answer answer_among(GLenum name, const named_number *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (pairs[i].name == name)
            return number(pairs[i].value);
    }
    return no_answer(GL_INVALID_ENUM);
}

/* The other arguments are pairs of a name and its answer. */
#define PAIRED(name, ...)                                   \
    answer_among(name, (const named_number[]){__VA_ARGS__}, \
                 COUNT(((const named_number[]){__VA_ARGS__})))

/* `type` is GL_INT, GL_FLOAT, GL_DOUBLE, or GL_UNSIGNED_BYTE for booleans. */
static inline void give_answer(answer given, GLenum type, void *out)
{
    if (!is_ready())
        return;
    for (size_t i = 0; i < given.count; i++) {
        double value = given.values[i];
        if (type == GL_INT)
            value = round_to_int(given.is_color ? value * unit_of_type(GL_INT) : value);
        store_number(type, out, i, type == GL_UNSIGNED_BYTE ? value != 0 : value);
    }
}

#endif
