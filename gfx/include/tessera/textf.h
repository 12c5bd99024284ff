/* Formatted text. The library itself needs no C library, so all of this is in the header. */
#ifndef TESSERA_TEXTF_H
#define TESSERA_TEXTF_H

#include <stdarg.h>
#include <stdio.h>

#include "canvas.h"

/* tsr_draw_text with the formats of printf, for up to 1,023 bytes. */
__attribute__((format(printf, 6, 7), unused)) static inline void
tsr_draw_textf(const tsr_surface *surface, int32_t x, int32_t y, uint32_t scale, uint32_t color,
               const char *format, ...)
{
    char formatted[1024];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(formatted, sizeof formatted, format, arguments) >= 0)
        tsr_draw_text(surface, x, y, scale, color, formatted);
    va_end(arguments);
}

#endif
