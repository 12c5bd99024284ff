/* What the functions that make and delete named objects share. */
#ifndef GL_API_NAMES_H
#define GL_API_NAMES_H

#include "api.h"

static inline void generate_names(tgl_table *table, GLsizei count, GLuint *names)
{
    if (!is_ready() || !valid_value(count >= 0))
        return;
    for (GLsizei i = 0; i < count; i++)
        names[i] = tgl_add_unused(table, 1);
}

/* `unbind` is called for each first. */
static inline void delete_names(tgl_table *table, GLsizei count, const GLuint *names,
                                void (*unbind)(GLuint name))
{
    if (!valid_value(count >= 0) || !changing())
        return;
    for (GLsizei i = 0; i < count; i++) {
        unbind(names[i]);
        tgl_delete_range(table, names[i], 1);
    }
}

#endif
