/* What a port calls, before a program's `main` and after it. */
#ifndef CORE_APP_LIFE_H
#define CORE_APP_LIFE_H

/* Reads the options, `name=value` each, and starts the CPUs. */
void app_start(const char *command_line);

/* `main` has returned this, or called `exit` with it. */
_Noreturn void app_exit(int status);

#endif
