/* A program's standard output: the serial port, and the screen until it draws there itself. */
#ifndef ARCH_LIBC_CONSOLE_H
#define ARCH_LIBC_CONSOLE_H

#include <stddef.h>

void console_write(const char *bytes, size_t size);

#endif
