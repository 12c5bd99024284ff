/* What a program can ask about its windows, the screen and the devices. */
#include <GL/freeglut.h>

#include "glut/frame.h"
#include "glut/keyboard.h"
#include "glut/loop.h"
#include "glut/menu.h"
#include "glut/trouble.h"
#include "glut/window.h"
#include "glut/wishes.h"

#define FREEGLUT_VERSION 30000    /* The one whose calls these follow. */
#define MICROMETRES_PER_PIXEL 265 /* 96 to the inch, as X11 assumes. */

static int unknown(const char *function, GLenum query)
{
    trouble_warn("%s: there is no query %u", function, query);
    return -1;
}

static int ask_opengl(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/* OpenGL's name for the same thing, or 0. */
static GLenum opengl_name(GLenum query)
{
    static const GLenum pairs[][2] = {
        {GLUT_WINDOW_RED_SIZE, GL_RED_BITS},
        {GLUT_WINDOW_GREEN_SIZE, GL_GREEN_BITS},
        {GLUT_WINDOW_BLUE_SIZE, GL_BLUE_BITS},
        {GLUT_WINDOW_ALPHA_SIZE, GL_ALPHA_BITS},
        {GLUT_WINDOW_DEPTH_SIZE, GL_DEPTH_BITS},
        {GLUT_WINDOW_STENCIL_SIZE, GL_STENCIL_BITS},
        {GLUT_WINDOW_ACCUM_RED_SIZE, GL_ACCUM_RED_BITS},
        {GLUT_WINDOW_ACCUM_GREEN_SIZE, GL_ACCUM_GREEN_BITS},
        {GLUT_WINDOW_ACCUM_BLUE_SIZE, GL_ACCUM_BLUE_BITS},
        {GLUT_WINDOW_ACCUM_ALPHA_SIZE, GL_ACCUM_ALPHA_BITS},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (pairs[i][0] == query)
            return pairs[i][1];
    return 0;
}

static int count_children(const glut_window *parent)
{
    int count = 0;
    for (const glut_window *window = window_lowest(); window; window = window->above)
        count += window->parent == parent;
    return count;
}

static int ask_window(const glut_window *window, GLenum query)
{
    if (opengl_name(query))
        return ask_opengl(opengl_name(query));
    switch (query) {
    case GLUT_WINDOW_X:
        return window_on_desktop(window).x;
    case GLUT_WINDOW_Y:
        return window_on_desktop(window).y;
    case GLUT_WINDOW_WIDTH:
        return window->rect.width;
    case GLUT_WINDOW_HEIGHT:
        return window->rect.height;
    case GLUT_WINDOW_BUFFER_SIZE:
        return 3 * ask_opengl(GL_RED_BITS) + ask_opengl(GL_ALPHA_BITS);
    case GLUT_WINDOW_DOUBLEBUFFER:
        return (window->mode & GLUT_DOUBLE) != 0;
    case GLUT_WINDOW_PARENT:
        return window->parent ? window->parent->id : 0;
    case GLUT_WINDOW_NUM_CHILDREN:
        return count_children(window);
    case GLUT_WINDOW_CURSOR:
        return window->cursor;
    case GLUT_FULL_SCREEN:
        return window->is_full_screen;
    case GLUT_WINDOW_RGBA:
        return true;
    case GLUT_WINDOW_FORMAT_ID:
        return (int)window->mode + 1;
    case GLUT_WINDOW_COLORMAP_SIZE:
    case GLUT_WINDOW_NUM_SAMPLES:
    case GLUT_WINDOW_STEREO:
    case GLUT_WINDOW_SRGB:
    case GLUT_WINDOW_BORDER_WIDTH:
    case GLUT_WINDOW_HEADER_HEIGHT:
        return 0;
    default:
        return unknown("glutGet", query);
    }
}

int glutGet(GLenum query)
{
    switch (query) {
    case GLUT_ELAPSED_TIME:
        return frame_milliseconds();
    case GLUT_SCREEN_WIDTH:
        return (int)tsr_app_describe().width;
    case GLUT_SCREEN_HEIGHT:
        return (int)tsr_app_describe().height;
    case GLUT_SCREEN_WIDTH_MM:
        return (int)tsr_app_describe().width * MICROMETRES_PER_PIXEL / 1000;
    case GLUT_SCREEN_HEIGHT_MM:
        return (int)tsr_app_describe().height * MICROMETRES_PER_PIXEL / 1000;
    case GLUT_MENU_NUM_ITEMS:
        return glutGetMenu() ? menu_find(glutGetMenu())->count : 0;
    case GLUT_DISPLAY_MODE_POSSIBLE:
        return !wishes_unmet();
    case GLUT_INIT_STATE:
        return wishes.initialised;
    case GLUT_INIT_WINDOW_X:
        return wishes.x;
    case GLUT_INIT_WINDOW_Y:
        return wishes.y;
    case GLUT_INIT_WINDOW_WIDTH:
        return wishes.width;
    case GLUT_INIT_WINDOW_HEIGHT:
        return wishes.height;
    case GLUT_INIT_DISPLAY_MODE:
        return (int)wishes.mode;
    case GLUT_INIT_MAJOR_VERSION:
        return wishes.major_version;
    case GLUT_INIT_MINOR_VERSION:
        return wishes.minor_version;
    case GLUT_INIT_FLAGS:
        return wishes.context_flags;
    case GLUT_INIT_PROFILE:
        return wishes.context_profile;
    case GLUT_ACTION_ON_WINDOW_CLOSE:
        return loop_closing_action();
    case GLUT_VERSION:
        return FREEGLUT_VERSION;
    default:
        return window_current() ? ask_window(window_current(), query) : 0;
    }
}

/* A keyboard or a mouse may be plugged in at any time, so there is always said to be one. */
int glutDeviceGet(GLenum query)
{
    switch (query) {
    case GLUT_HAS_KEYBOARD:
    case GLUT_HAS_MOUSE:
        return true;
    case GLUT_NUM_MOUSE_BUTTONS:
        return WINDOW_BUTTONS;
    case GLUT_DEVICE_IGNORE_KEY_REPEAT:
        return window_current() && window_current()->ignores_repeats;
    case GLUT_DEVICE_KEY_REPEAT:
        return keyboard_repeat_mode();
    default:
        return query >= GLUT_HAS_KEYBOARD && query <= GLUT_JOYSTICK_POLL_RATE
                   ? 0
                   : unknown(__func__, query);
    }
}

int glutLayerGet(GLenum query)
{
    switch (query) {
    case GLUT_OVERLAY_POSSIBLE:
    case GLUT_HAS_OVERLAY:
    case GLUT_NORMAL_DAMAGED:
    case GLUT_LAYER_IN_USE: /* GLUT_NORMAL. */
        return 0;
    case GLUT_TRANSPARENT_INDEX:
    case GLUT_OVERLAY_DAMAGED:
        return -1;
    default:
        return unknown(__func__, query);
    }
}
