#include "arch/host/extension.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "core/base.h"

#define LONGEST_EXTENSION 5 /* What follows the dot in a name from mktemp is longer. */

/* The extension without its dot, or NULL if the name promises no format, as frame.001 does not. */
static const char *promised_format(const char *path)
{
    static const char *const neutral[] = {"bak", "bin",  "dat",  "new", "old",
                                          "out", "part", "temp", "tmp"};
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    if (!dot || dot == name || strlen(dot + 1) > LONGEST_EXTENSION)
        return NULL;

    bool has_letter = false;
    for (const char *at = dot + 1; *at; at++) {
        if (!isalnum((unsigned char)*at))
            return NULL;
        has_letter |= !isdigit((unsigned char)*at);
    }
    for (size_t i = 0; i < COUNT_OF(neutral); i++)
        if (strcasecmp(dot + 1, neutral[i]) == 0)
            return NULL;
    return has_letter ? dot + 1 : NULL;
}

bool extension_allows(const char *path, const char *extension)
{
    const char *promised = promised_format(path);
    return !promised || strcasecmp(promised, extension) == 0;
}
