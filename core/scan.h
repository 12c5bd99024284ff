/* Reading words and numbers. A scan_ function removes what it reads from the front of `rest`. */
#ifndef CORE_SCAN_H
#define CORE_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct span {
    const char *start, *end;
} span;

span span_of(const char *string);
size_t span_length(span bytes);
bool span_equal(span a, span b);

/* The next word between blanks, which is empty at the end. */
span scan_word(span *rest);

/* Everything before `delimiter`, or before the end. */
span scan_until(span *rest, char delimiter);

bool scan_char(span *rest, char expected);

/* Decimal digits. A number too large for 64 bits is refused. */
bool scan_integer(span *rest, uint64_t *number);

/* As strtod, decimal only, to about 16 digits. Overflow gives infinity. */
bool scan_number(span *rest, double *number);

/* Two hexadecimal digits. */
bool scan_hex_byte(span *rest, char *byte);

/* One byte, written as itself or as %XX. */
bool scan_percent_encoded(span *rest, char *byte);

#endif
