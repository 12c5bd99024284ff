/* GLUT's questions to OpenGL. */
#include <GL/freeglut.h>
#include <string.h>

#include "glut/trouble.h"
#include "glut/window.h"

typedef struct named_function {
    const char *name;
    GLUTproc address;
} named_function;

/* Every function of OpenGL and GLUT, and then an empty entry. prelink.sh makes it. */
extern const named_function glut_functions[];

GLUTproc glutGetProcAddress(const char *procName)
{
    const named_function *function = glut_functions;
    while (function->name && strcmp(function->name, procName) != 0)
        function++;
    return function->address;
}

int glutExtensionSupported(const char *extension)
{
    window_for(__func__);
    size_t wanted = strlen(extension);
    for (const char *rest = (const char *)glGetString(GL_EXTENSIONS); rest && *rest;) {
        size_t length = strcspn(rest, " ");
        if (length == wanted && strncmp(rest, extension, length) == 0)
            return true;
        rest += length + strspn(rest + length, " ");
    }
    return false;
}

static const char *describe(GLenum error)
{
    static const char *const texts[] = {"invalid enumerant", "invalid value",   "invalid operation",
                                        "stack overflow",    "stack underflow", "out of memory"};
    return error >= GL_INVALID_ENUM && error <= GL_OUT_OF_MEMORY ? texts[error - GL_INVALID_ENUM]
                                                                 : "unknown";
}

void glutReportErrors(void)
{
    for (GLenum error; window_current() && (error = glGetError()) != GL_NO_ERROR;)
        trouble_warn("OpenGL error: %s", describe(error));
}
