#include "glut/trouble.h"

#include <stdarg.h>
#include <stdio.h>

#include <tessera/app.h>

#define PREFIX "GLUT: "

void trouble_fail(const char *format, ...)
{
    char message[512] = PREFIX;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + sizeof PREFIX - 1, sizeof message - sizeof PREFIX, format, arguments);
    va_end(arguments);
    tsr_app_fail(message);
}

void trouble_warn(const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, PREFIX "%s\n", message);
}
