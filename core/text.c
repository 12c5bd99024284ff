#include "core/text.h"

#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOUNALIGNED
#include <stb/stb_sprintf.h>

text text_in(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (text){.bytes = buffer, .capacity = capacity};
}

void text_add_list(text *string, const char *format, va_list arguments)
{
    size_t room = string->capacity - string->length;
    size_t wanted =
        (size_t)stbsp_vsnprintf(string->bytes + string->length, (int)room, format, arguments);
    string->length += wanted < room ? wanted : room - 1;
}

void text_add(text *string, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(string, format, arguments);
    va_end(arguments);
}

size_t text_length(const char *string)
{
    size_t length = 0;
    while (string[length])
        length++;
    return length;
}
