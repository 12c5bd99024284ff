/* The levels of textures. */
#ifndef GL_PIXELS_LEVELS_H
#define GL_PIXELS_LEVELS_H

#include "transfer.h"

/* The base format of an internal one. 0: there is no such. */
GLenum tgl_base_format(GLint internal_format);

/* One like `shape`, with black texels. NULL: there is no memory. */
tgl_level *tgl_make_level(const tgl_level *shape);

/* Copies an image to these offsets, which count from within the border. It has to fit. */
void tgl_fill_level(tgl_level *level, const GLint offsets[3], const tgl_image *image);

/* Into an image of its whole size. */
void tgl_read_level(const tgl_level *level, const tgl_image *image);

/* Makes one face's smaller levels from its base level. */
void tgl_generate_levels(tgl_texture *texture, uint32_t face);

/* Releases all that it owns. */
void tgl_empty_texture(tgl_object *object);

#endif
