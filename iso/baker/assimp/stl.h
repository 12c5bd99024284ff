/* Telling a binary STL file, which has no mark of its own, from other files. */
#ifndef BAKER_ASSIMP_STL_H
#define BAKER_ASSIMP_STL_H

#include <glib.h>
#include <stdbool.h>

/* Whether the size is just what the count in a binary STL header calls for. */
bool is_binary_stl(const GString *bytes);

#endif
