/* Reading a model and the files that it names. */
#ifndef BAKER_FILES_H
#define BAKER_FILES_H

#include "scene.h"

/* A regular file's bytes, followed by a NUL that is not counted. NULL sets `problem`. */
GString *file_read(const char *path, const char **problem);

/* From now on the only files are those in archives, and this one's lie in `folder`. */
void files_unpack(const GString *zip, const char *folder);

/* Their paths, in order. */
GPtrArray *files_unpacked(void);

/* Turns text with a byte order mark into UTF-8 without one. */
void file_decode_text(GString *text);

/*
 * The path of a file that `referrer` names, or NULL. The name may come from another machine: with
 * backslashes, a drive letter, folders that are gone, or letters in the wrong case.
 */
char *file_find(const char *referrer, const char *name);

/* The image in such a file or in one with another suffix, or NULL and a warning. */
scene_image *file_image(scene *model, const char *referrer, const char *name);

#endif
