/* Calls the program's `main` as a kernel does: with no arguments, and its output sent by lines. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/host/host.h"
#include "core/app/life.h"

int __real_main(int count, char **words);

static void finish(int status, void *unused)
{
    (void)unused;
    app_exit(status & 0xff);
}

void program_main(const char *command_line)
{
    static char name[] = "program";
    host_catch_crashes();
    app_start(command_line);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    on_exit(finish, NULL);
    exit(__real_main(1, (char *[]){name, NULL}));
}
