/*
 * A process reads its assets from the files themselves. It can read other files too, which it will
 * not find once it is booted, so that gets a warning. It is linked with --wrap=fopen.
 */
#include <stdio.h>
#include <string.h>

#include "core/pack.h"

FILE *__real_fopen(const char *path, const char *mode);

FILE *__wrap_fopen(const char *path, const char *mode)
{
    FILE *file = __real_fopen(path, mode);
    pack_entry entry;
    bool writes = strpbrk(mode, "wa+");
    if (file && strncmp(path, "/dev/", strlen("/dev/")) != 0 &&
        pack_find(PACK_PLACES, "", &entry) && (writes || !pack_find(PACK_FILE, path, &entry)))
        (void)fprintf(stderr,
                      writes ? "tessera: warning: a booted program cannot write %s\n"
                             : "tessera: warning: %s is no --asset, so a booted program will not "
                               "find it\n",
                      path);
    return file;
}
