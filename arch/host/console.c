#include <stdio.h>
#include <stdlib.h>

#include "core/platform.h"

#define STATUS_USAGE 2

void platform_report(const char *bytes, size_t length)
{
    /* An error stays on the stream, for platform_finish to find. */
    (void)fwrite(bytes, 1, length, stdout);
    (void)fflush(stdout);
}

void platform_fail(platform_exit how, const char *message)
{
    (void)fprintf(stderr, "tessera: %s\n", message);
    (void)fflush(NULL);
    _Exit(how == EXIT_USAGE ? STATUS_USAGE : EXIT_FAILURE);
}
