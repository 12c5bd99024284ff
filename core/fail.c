#include "core/fail.h"

#include "core/report.h"

static platform_exit failure_exit;

void fail_set_exit(platform_exit how)
{
    failure_exit = how;
}

void fail(const char *format, ...)
{
    char buffer[1024];
    text message = text_in(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    report_error(buffer);
    platform_fail(failure_exit, buffer);
}
