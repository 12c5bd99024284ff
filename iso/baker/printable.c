#include "printable.h"

#include <glib.h>

char *bake_printable(const char *text)
{
    char *line = g_utf8_make_valid(text, -1);
    for (char *c = line; *c; c++) {
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    }
    return g_strchomp(line);
}
