/* Calls the program's `main` as a kernel does: with no arguments, and its output sent by lines. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/host/host.h"
#include "core/app/life.h"

int __real_main(int count, char **words);

static int exit_status = -1; /* Until the program exits. */

static void note_status(int status, void *unused)
{
    (void)unused;
    exit_status = status & 0xff;
}

/* The lowest number runs last, and so after the program's own destructors. */
__attribute__((destructor(101))) static void finish(void)
{
    if (exit_status >= 0)
        app_exit(exit_status);
}

void program_main(const char *command_line)
{
    static char name[] = "program";
    host_catch_crashes();
    app_start(command_line);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    on_exit(note_status, NULL);
    exit(__real_main(1, (char *[]){name, NULL}));
}
