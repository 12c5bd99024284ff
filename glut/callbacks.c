/* The calls that only note something in the current window. */
#include <GL/freeglut.h>

#include "glut/trouble.h"
#include "glut/window.h"

void glutDisplayFunc(void (*callback)(void))
{
    window_for(__func__)->on.display = callback;
}

void glutReshapeFunc(void (*callback)(int, int))
{
    window_for(__func__)->on.reshape = callback;
}

/* Each of these two takes the other's place. */
void glutVisibilityFunc(void (*callback)(int))
{
    window_callbacks *on = &window_for(__func__)->on;
    on->visibility = callback;
    on->status = NULL;
}

void glutWindowStatusFunc(void (*callback)(int))
{
    window_callbacks *on = &window_for(__func__)->on;
    on->visibility = NULL;
    on->status = callback;
}

void glutCloseFunc(void (*callback)(void))
{
    window_for(__func__)->on.close = callback;
}

void glutWMCloseFunc(void (*callback)(void))
{
    window_for(__func__)->on.close = callback;
}

void glutKeyboardFunc(void (*callback)(unsigned char, int, int))
{
    window_for(__func__)->on.keyboard = callback;
}

void glutKeyboardUpFunc(void (*callback)(unsigned char, int, int))
{
    window_for(__func__)->on.keyboard_up = callback;
}

void glutSpecialFunc(void (*callback)(int, int, int))
{
    window_for(__func__)->on.special = callback;
}

void glutSpecialUpFunc(void (*callback)(int, int, int))
{
    window_for(__func__)->on.special_up = callback;
}

void glutMouseFunc(void (*callback)(int, int, int, int))
{
    window_for(__func__)->on.mouse = callback;
}

void glutMouseWheelFunc(void (*callback)(int, int, int, int))
{
    window_for(__func__)->on.wheel = callback;
}

void glutMotionFunc(void (*callback)(int, int))
{
    window_for(__func__)->on.motion = callback;
}

void glutPassiveMotionFunc(void (*callback)(int, int))
{
    window_for(__func__)->on.passive_motion = callback;
}

void glutEntryFunc(void (*callback)(int))
{
    window_for(__func__)->on.entry = callback;
}

void glutPostRedisplay(void)
{
    window_for(__func__)->needs_display = true;
}

void glutPostWindowRedisplay(int window)
{
    glut_window *found = window_find(window);
    if (found)
        found->needs_display = true;
    else
        trouble_warn("glutPostWindowRedisplay: there is no window %d", window);
}

void glutSetCursor(int cursor)
{
    window_for(__func__)->cursor = cursor;
}

void glutIgnoreKeyRepeat(int ignore)
{
    window_for(__func__)->ignores_repeats = ignore;
}

void glutSetWindowData(void *data)
{
    window_for(__func__)->data = data;
}

void *glutGetWindowData(void)
{
    return window_for(__func__)->data;
}
