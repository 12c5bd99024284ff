#ifndef GL_API_ARRAYS_H
#define GL_API_ARRAYS_H

#include "../state/context.h"

/* The client's array of that name. NULL: there is no such. */
tgl_array_settings *tgl_array_named(GLenum name);

#endif
