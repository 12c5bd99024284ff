/* Strings, without a C library. Text that does not fit is cut short, and always ends in a NUL. */
#ifndef CORE_TEXT_H
#define CORE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "core/base.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* A string that grows inside the caller's buffer. */
typedef struct text {
    char *bytes;
    size_t capacity, length;
} text;

/* An empty string in `buffer`, which holds at least one byte. */
text text_in(char *buffer, size_t capacity);

/* Appends, as printf would. */
void text_add(text *string, const char *format, ...) PRINTF_LIKE(2);
void text_add_list(text *string, const char *format, va_list arguments);

size_t text_length(const char *string);

#endif
