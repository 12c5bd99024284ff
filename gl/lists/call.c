#include "call.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): they are lists. */
#define DEFINE_CALLER(name, parameters, arguments)                                  \
    void tgl_call_##name(tgl_function *function, const double *a, const void *data) \
    {                                                                               \
        (void)a, (void)data;                                                        \
        ((void(*) parameters)function) arguments;                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

FOR_EACH_SIGNATURE(DEFINE_CALLER)
