/*
 * GLUT's calls for what is not here. The queries say that it is absent. As in GLUT, a callback for
 * a missing device is never called, and a program that insists on an overlay ends.
 */
#include <GL/freeglut.h>

#include "glut/trouble.h"

#define UNUSED __attribute__((unused))

/* ---- Title bars ---- */

void glutSetWindowTitle(UNUSED const char *title)
{
}

void glutSetIconTitle(UNUSED const char *title)
{
}

/* ---- Overlays ---- */

static _Noreturn void no_overlay(const char *function)
{
    trouble_fail("%s: there are no overlays", function);
}

void glutEstablishOverlay(void)
{
    no_overlay(__func__);
}

void glutShowOverlay(void)
{
    no_overlay(__func__);
}

void glutHideOverlay(void)
{
    no_overlay(__func__);
}

void glutPostOverlayRedisplay(void)
{
    no_overlay(__func__);
}

void glutPostWindowOverlayRedisplay(UNUSED int window)
{
    no_overlay(__func__);
}

void glutUseLayer(GLenum layer)
{
    if (layer != GLUT_NORMAL)
        no_overlay(__func__);
}

void glutOverlayDisplayFunc(UNUSED void (*callback)(void))
{
}

void glutRemoveOverlay(void)
{
}

/* ---- Colour maps ---- */

void glutSetColor(UNUSED int color, UNUSED GLfloat red, UNUSED GLfloat green, UNUSED GLfloat blue)
{
    trouble_warn("glutSetColor: an RGBA window has no colour map");
}

GLfloat glutGetColor(UNUSED int color, UNUSED int component)
{
    return -1;
}

void glutCopyColormap(UNUSED int window)
{
    trouble_warn("glutCopyColormap: an RGBA window has no colour map");
}

/* ---- Video resizing ---- */

int glutVideoResizeGet(GLenum query)
{
    return query == GLUT_VIDEO_RESIZE_POSSIBLE || query == GLUT_VIDEO_RESIZE_IN_USE ? 0 : -1;
}

void glutSetupVideoResizing(void)
{
    trouble_fail("glutSetupVideoResizing: there is no video resizing");
}

void glutStopVideoResizing(void)
{
}

void glutVideoResize(UNUSED int x, UNUSED int y, UNUSED int width, UNUSED int height)
{
}

void glutVideoPan(UNUSED int x, UNUSED int y, UNUSED int width, UNUSED int height)
{
}

/* ---- Devices ---- */

void glutJoystickFunc(UNUSED void (*callback)(unsigned, int, int, int), UNUSED int pollInterval)
{
}

void glutForceJoystickFunc(void)
{
}

void glutSpaceballMotionFunc(UNUSED void (*callback)(int, int, int))
{
}

void glutSpaceballRotateFunc(UNUSED void (*callback)(int, int, int))
{
}

void glutSpaceballButtonFunc(UNUSED void (*callback)(int, int))
{
}

void glutButtonBoxFunc(UNUSED void (*callback)(int, int))
{
}

void glutDialsFunc(UNUSED void (*callback)(int, int))
{
}

void glutTabletMotionFunc(UNUSED void (*callback)(int, int))
{
}

void glutTabletButtonFunc(UNUSED void (*callback)(int, int, int, int))
{
}
