/* The end of a run that went well: the last frame is saved, if a file was named for it. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/host/host.h"
#include "core/fail.h"

void platform_finish(platform_exit how, const tsr_surface *picture)
{
    (void)how;
    host_save_picture(picture);
    if (fflush(stdout) || ferror(stdout))
        fail("cannot write the report to standard output");
    (void)fflush(NULL);
    _Exit(EXIT_SUCCESS); /* This may be running inside `exit`. */
}
