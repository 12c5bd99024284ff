/* The end of a run that went well: the last frame is saved, if a file was named for it. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/host/host.h"
#include "core/fail.h"

static const char *out_path;

void host_set_output(const char *path)
{
    out_path = path;
}

void platform_finish(platform_exit how, const tsr_surface *picture)
{
    (void)how;
    if (out_path && picture)
        host_save_png(out_path, picture);
    if (ferror(stdout))
        fail("cannot write the report to standard output");
    exit(EXIT_SUCCESS);
}
