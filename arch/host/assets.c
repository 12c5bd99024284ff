/*
 * A process reads its assets from the files themselves. It can read other files too, which it will
 * not find once it is booted, so that gets a warning. It is linked with --wrap=fopen.
 */
#include <stdio.h>

#include "core/pack.h"

FILE *__real_fopen(const char *path, const char *mode);

FILE *__wrap_fopen(const char *path, const char *mode)
{
    FILE *file = __real_fopen(path, mode);
    pack_entry entry;
    if (file && *mode == 'r' && pack_find(PACK_PLACES, "", &entry) &&
        !pack_find(PACK_FILE, path, &entry))
        (void)fprintf(stderr,
                      "tessera: warning: %s is no --asset, so a booted program will not find it\n",
                      path);
    return file;
}
