/* Unpacking a ZIP archive in memory. */
#ifndef BAKER_ZIP_H
#define BAKER_ZIP_H

#include <glib.h>

/* Adds each file to a table from absolute paths to GString, as if it were unpacked in `folder`. */
void zip_unpack(const GString *bytes, const char *folder, GHashTable *files);

#endif
