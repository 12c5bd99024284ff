/*
 * A call of one of the library's functions, as a value. Its numbers are kept as doubles, which hold
 * every kind exactly. The function's type picks the code that passes them to it again.
 */
#ifndef GL_LISTS_CALL_H
#define GL_LISTS_CALL_H

#include "../base/base.h"

typedef void tgl_function(void);
typedef void tgl_caller(tgl_function *function, const double *a, const void *data);

typedef struct tgl_call {
    tgl_function *function;
    tgl_caller *caller;
    const double *arguments;
    size_t argument_count;
} tgl_call;

/* Letters stand for unsigned, int, float, double, boolean and short, and for a last pointer. */
#define FOR_EACH_SIGNATURE(X)                                                                   \
    X(none, (void), ())                                                                         \
    X(b, (GLboolean), (a[0]))                                                                   \
    X(bytes, (const GLubyte *), (data))                                                         \
    X(d, (GLdouble), (a[0]))                                                                    \
    X(f, (GLfloat), (a[0]))                                                                     \
    X(floats, (const GLfloat *), (data))                                                        \
    X(i, (GLint), (a[0]))                                                                       \
    X(u, (GLuint), (a[0]))                                                                      \
    X(dd, (GLdouble, GLdouble), (a[0], a[1]))                                                   \
    X(fb, (GLfloat, GLboolean), (a[0], a[1]))                                                   \
    X(ff, (GLfloat, GLfloat), (a[0], a[1]))                                                     \
    X(ii, (GLint, GLint), (a[0], a[1]))                                                         \
    X(is, (GLint, GLushort), (a[0], a[1]))                                                      \
    X(u_floats, (GLuint, const GLfloat *), (a[0], data))                                        \
    X(ub, (GLuint, GLboolean), (a[0], a[1]))                                                    \
    X(uf, (GLuint, GLfloat), (a[0], a[1]))                                                      \
    X(uu, (GLuint, GLuint), (a[0], a[1]))                                                       \
    X(idd, (GLint, GLdouble, GLdouble), (a[0], a[1], a[2]))                                     \
    X(iu_data, (GLint, GLuint, const void *), (a[0], a[1], data))                               \
    X(uii, (GLuint, GLint, GLint), (a[0], a[1], a[2]))                                          \
    X(uiu, (GLuint, GLint, GLuint), (a[0], a[1], a[2]))                                         \
    X(uu_floats, (GLuint, GLuint, const GLfloat *), (a[0], a[1], data))                         \
    X(uuu, (GLuint, GLuint, GLuint), (a[0], a[1], a[2]))                                        \
    X(bbbb, (GLboolean, GLboolean, GLboolean, GLboolean), (a[0], a[1], a[2], a[3]))             \
    X(ffff, (GLfloat, GLfloat, GLfloat, GLfloat), (a[0], a[1], a[2], a[3]))                     \
    X(iiii, (GLint, GLint, GLint, GLint), (a[0], a[1], a[2], a[3]))                             \
    X(uiu_data, (GLuint, GLint, GLuint, const void *), (a[0], a[1], a[2], data))                \
    X(uuuu, (GLuint, GLuint, GLuint, GLuint), (a[0], a[1], a[2], a[3]))                         \
    X(iiiiu, (GLint, GLint, GLint, GLint, GLuint), (a[0], a[1], a[2], a[3], a[4]))              \
    X(iiuu_data, (GLint, GLint, GLuint, GLuint, const void *), (a[0], a[1], a[2], a[3], data))  \
    X(uffff, (GLuint, GLfloat, GLfloat, GLfloat, GLfloat), (a[0], a[1], a[2], a[3], a[4]))      \
    X(uiiii, (GLuint, GLint, GLint, GLint, GLint), (a[0], a[1], a[2], a[3], a[4]))              \
    X(dddddd, (GLdouble, GLdouble, GLdouble, GLdouble, GLdouble, GLdouble),                     \
      (a[0], a[1], a[2], a[3], a[4], a[5]))                                                     \
    X(iddidd, (GLint, GLdouble, GLdouble, GLint, GLdouble, GLdouble),                           \
      (a[0], a[1], a[2], a[3], a[4], a[5]))                                                     \
    X(iiffff_bytes, (GLint, GLint, GLfloat, GLfloat, GLfloat, GLfloat, const GLubyte *),        \
      (a[0], a[1], a[2], a[3], a[4], a[5], data))                                               \
    X(uiiffff_data, (GLuint, GLint, GLint, GLfloat, GLfloat, GLfloat, GLfloat, const void *),   \
      (a[0], a[1], a[2], a[3], a[4], a[5], a[6], data))                                         \
    X(uuiiiiiii, (GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint),             \
      (a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]))                                   \
    X(uuiiiiiiii, (GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint),     \
      (a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]))                             \
    X(uuiiiiiiuu_data,                                                                          \
      (GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLuint, GLuint, const void *), \
      (a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], data))                       \
    X(uuiiiiiiiuu_data,                                                                         \
      (GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLuint, GLuint,         \
       const void *),                                                                           \
      (a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], data))

#define DECLARE_CALLER(name, parameters, arguments) tgl_caller tgl_call_##name;
FOR_EACH_SIGNATURE(DECLARE_CALLER)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a list of types. */
#define CALLER_CASE(name, parameters, arguments) , void(*) parameters : tgl_call_##name

/* The arguments leave out a last one that is a pointer. */
#define CALL(function, ...)                                                                      \
    ((tgl_call){(tgl_function *)(function), _Generic((function)FOR_EACH_SIGNATURE(CALLER_CASE)), \
                (const double[]){0, __VA_ARGS__} + 1,                                            \
                COUNT(((const double[]){0, __VA_ARGS__})) - 1})

#endif
