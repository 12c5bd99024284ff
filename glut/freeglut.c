/*
 * Text and shapes are the code of freeglut's static library, so that they are the same as under
 * X11. These stand in for the parts of freeglut that it names, which are then left out.
 */
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#include "glut/trouble.h"

/* It reads that GLUT is initialised, and then that there is no window with shaders to draw for. */
struct {
    int position[3], size[3], display_mode;
    unsigned char is_initialised;
    void *rest[128];
} fgState = {.is_initialised = 1};

void *fgStructure[32];

/* These serve only such a window. */
void *fghBindBuffer, *fghBufferData, *fghDeleteBuffers, *fghGenBuffers;
void *fghDisableVertexAttribArray, *fghEnableVertexAttribArray, *fghVertexAttribPointer;

void fgError(const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    trouble_fail("%s", message);
}

void fgWarning(const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    trouble_warn("%s", message);
}
