/* Ending the program with an error: an `error` report, then the port's own way of stopping. */
#ifndef CORE_FAIL_H
#define CORE_FAIL_H

#include "core/platform.h"
#include "core/text.h"

/* Boot CPU only: reports an error, shows it, and ends the program. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);

/* How `fail` ends the program from now on. At first it holds. */
void fail_set_exit(platform_exit how);

#endif
