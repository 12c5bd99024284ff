/* Debian compiles GLU to call these checked functions of glibc's. musl has only the plain ones. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

int __fprintf_chk(FILE *file, int level, const char *format, ...)
{
    (void)level;
    va_list arguments;
    va_start(arguments, format);
    int written = vfprintf(file, format, arguments);
    va_end(arguments);
    return written;
}

int __printf_chk(int level, const char *format, ...)
{
    (void)level;
    va_list arguments;
    va_start(arguments, format);
    int written = vprintf(format, arguments);
    va_end(arguments);
    return written;
}

_Noreturn void __longjmp_chk(jmp_buf place, int value)
{
    longjmp(place, value);
}
