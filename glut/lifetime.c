#include "glut/lifetime.h"

#include <GL/freeglut.h>
#include <stdlib.h>

#include "glut/frame.h"
#include "glut/layout.h"

/* A program may exit in the middle of a frame, or before its first. */
static void keep_last_picture(void)
{
    if (window_lowest() && (frame_has_begun() || frame_advance()))
        frame_keep_picture();
}

int lifetime_open(bool is_full_screen)
{
    int id = layout_create(is_full_screen)->id;
    if (id == 1)
        (void)atexit(keep_last_picture);
    return id;
}

void lifetime_close_all(void)
{
    keep_last_picture();
    for (glut_window *window; (window = window_after(&(int){0}));)
        window_destroy(window->id);
}

/* A window has no title bar. */
int glutCreateWindow(const char *title)
{
    (void)title;
    return lifetime_open(false);
}

void glutDestroyWindow(int window)
{
    const glut_window *doomed = window_find(window);
    if (doomed && !doomed->parent && frame_has_begun())
        frame_keep_picture();
    window_destroy(window);
}

void glutExit(void)
{
    lifetime_close_all();
}
