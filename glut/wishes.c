#include "glut/wishes.h"

#include <GL/freeglut.h>

#define DEFAULT_SIZE 300

glut_wishes wishes = {
    .x = -1,
    .y = -1,
    .width = DEFAULT_SIZE,
    .height = DEFAULT_SIZE,
    .mode = GLUT_RGBA | GLUT_SINGLE | GLUT_DEPTH,
    .major_version = 1,
};

/* GLUT makes a window without multisampling if there is none, so that wish is never unmet. */
const char *wishes_unmet(void)
{
    if (wishes.unmet_word[0])
        return wishes.unmet_word;
    if (wishes.mode & GLUT_INDEX)
        return "colour index mode (GLUT_INDEX)";
    if (wishes.mode & GLUT_STEREO)
        return "stereo (GLUT_STEREO)";
    if (wishes.mode & GLUT_LUMINANCE)
        return "a luminance buffer (GLUT_LUMINANCE)";
    return wishes.major_version > 1 ? "OpenGL 2.0 or later" : NULL;
}

/* A program gets no arguments, so there are none for GLUT to take. */
void glutInit(int *pargc, char **argv)
{
    (void)pargc;
    (void)argv;
    wishes.initialised = true;
}

void glutInitWindowPosition(int x, int y)
{
    wishes.x = x;
    wishes.y = y;
}

void glutInitWindowSize(int width, int height)
{
    wishes.width = width > 0 ? width : DEFAULT_SIZE;
    wishes.height = height > 0 ? height : DEFAULT_SIZE;
}

void glutInitDisplayMode(unsigned displayMode)
{
    wishes.mode = displayMode;
    wishes.unmet_word[0] = '\0';
}

void glutInitContextVersion(int majorVersion, int minorVersion)
{
    wishes.major_version = majorVersion;
    wishes.minor_version = minorVersion;
}

void glutInitContextFlags(int flags)
{
    wishes.context_flags = flags;
}

void glutInitContextProfile(int profile)
{
    wishes.context_profile = profile;
}
