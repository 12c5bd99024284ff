/* Finds, adds and deletes named objects. */
#ifndef GL_STATE_TABLES_H
#define GL_STATE_TABLES_H

#include "context.h"

/* NULL: there is none. */
void *tgl_find(const tgl_table *table, GLuint name);

/* A new one is zeroed. NULL: there is no memory. */
void *tgl_find_or_add(tgl_table *table, GLuint name);

/* Adds objects with `count` successive names, and returns the first. 0: it could not. */
GLuint tgl_add_unused(tgl_table *table, uint32_t count);

/* Passes over names that have no object. */
void tgl_delete_range(tgl_table *table, GLuint first, uint32_t count);
void tgl_delete_table(tgl_table *table);

static inline tgl_texture *bound_texture(uint32_t unit, uint32_t target)
{
    const GLuint name = gl->state.texture.units[unit].bound[target];
    return name ? tgl_find(&gl->textures, name) : &gl->default_textures[target];
}

#endif
