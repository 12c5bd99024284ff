#include "core/scan.h"

#include "core/text.h"

#define LARGEST_EXPONENT 4000 /* Far outside the range of a double. */

span span_of(const char *string)
{
    return (span){string, string + text_length(string)};
}

size_t span_length(span bytes)
{
    return (size_t)(bytes.end - bytes.start);
}

bool span_equal(span a, span b)
{
    return span_length(a) == span_length(b) && !__builtin_memcmp(a.start, b.start, span_length(a));
}

static bool is_blank(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

span scan_word(span *rest)
{
    while (span_length(*rest) && is_blank(*rest->start))
        rest->start++;
    const char *start = rest->start;
    while (span_length(*rest) && !is_blank(*rest->start))
        rest->start++;
    return (span){start, rest->start};
}

span scan_until(span *rest, char delimiter)
{
    const char *start = rest->start;
    while (span_length(*rest) && *rest->start != delimiter)
        rest->start++;
    return (span){start, rest->start};
}

bool scan_char(span *rest, char expected)
{
    if (!span_length(*rest) || *rest->start != expected)
        return false;
    rest->start++;
    return true;
}

static bool scan_digit(span *rest, uint32_t base, uint32_t *digit)
{
    if (!span_length(*rest))
        return false;
    uint32_t decimal = (uint32_t)(*rest->start - '0');
    uint32_t letter = (uint32_t)((*rest->start | ('a' - 'A')) - 'a');
    *digit = decimal < 10 ? decimal : letter < 26 ? 10 + letter : base;
    if (*digit >= base)
        return false;
    rest->start++;
    return true;
}

bool scan_integer(span *rest, uint64_t *number)
{
    const char *start = rest->start;
    *number = 0;
    for (uint32_t digit; scan_digit(rest, 10, &digit);)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, digit, number))
            return false;
    return rest->start != start;
}

static int scan_sign(span *rest)
{
    if (scan_char(rest, '-'))
        return -1;
    scan_char(rest, '+');
    return 1;
}

/* Up to 15 digits and 10^22 this rounds once, as strtod does. */
static double times_power_of_ten(double number, int64_t exponent)
{
    double power = 1;
    for (int64_t i = exponent < 0 ? -exponent : exponent; i > 0; i--)
        power *= 10;
    return number == 0 ? 0 : exponent < 0 ? number / power : number * power;
}

bool scan_number(span *rest, double *number)
{
    int sign = scan_sign(rest);
    uint64_t mantissa = 0;
    int64_t exponent = 0;
    bool has_digits = false, in_fraction = false;

    for (;;) {
        uint32_t digit;
        if (scan_digit(rest, 10, &digit)) {
            bool fits = mantissa < UINT64_MAX / 10 - 1;
            mantissa = fits ? mantissa * 10 + digit : mantissa;
            exponent += (int)!fits - (int)in_fraction;
            has_digits = true;
        } else if (!in_fraction && scan_char(rest, '.')) {
            in_fraction = true;
        } else {
            break;
        }
    }
    if (scan_char(rest, 'e') || scan_char(rest, 'E')) {
        int64_t exponent_sign = scan_sign(rest);
        uint64_t stated;
        if (!scan_integer(rest, &stated))
            return false;
        exponent +=
            exponent_sign * (int64_t)(stated < LARGEST_EXPONENT ? stated : LARGEST_EXPONENT);
    }
    *number = sign * times_power_of_ten((double)mantissa, exponent);
    return has_digits;
}

bool scan_hex_byte(span *rest, char *byte)
{
    uint32_t high, low;
    if (!scan_digit(rest, 16, &high) || !scan_digit(rest, 16, &low))
        return false;
    *byte = (char)(high << 4 | low);
    return true;
}

bool scan_percent_encoded(span *rest, char *byte)
{
    if (!span_length(*rest))
        return false;
    *byte = *rest->start++;
    return *byte != '%' || scan_hex_byte(rest, byte);
}
