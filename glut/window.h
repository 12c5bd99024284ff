/*
 * Windows and subwindows, each with a picture and a context of its own. Any callback may destroy
 * any window, so code that calls one keeps a window's number and not its address.
 */
#ifndef GLUT_WINDOW_H
#define GLUT_WINDOW_H

#include <tessera/gl.h>

#define WINDOW_BUTTONS 3
#define WINDOW_NO_STATUS (-1)

typedef struct window_callbacks {
    void (*display)(void);
    void (*reshape)(int width, int height);
    void (*visibility)(int state);
    void (*status)(int state);
    void (*close)(void);
    void (*keyboard)(unsigned char key, int x, int y);
    void (*keyboard_up)(unsigned char key, int x, int y);
    void (*special)(int key, int x, int y);
    void (*special_up)(int key, int x, int y);
    void (*mouse)(int button, int state, int x, int y);
    void (*wheel)(int wheel, int direction, int x, int y);
    void (*motion)(int x, int y);
    void (*passive_motion)(int x, int y);
    void (*entry)(int state);
} window_callbacks;

typedef struct glut_window {
    int id;
    struct glut_window *parent; /* NULL for one on the desktop. */
    struct glut_window *above;  /* The next in one list of all windows. It orders siblings. */
    unsigned mode;
    tsr_surface *picture;
    tsr_gl_context *gl;

    tsr_rect rect;   /* In its parent, or on the desktop. */
    tsr_rect wanted; /* What the program asked for, which applies from the next frame. */
    bool is_hidden, is_full_screen;

    bool needs_display, needs_reshape;
    bool has_swapped; /* Since the main loop last began a frame. */
    int told_status;

    window_callbacks on;
    int menus[WINDOW_BUTTONS];
    int cursor;
    bool ignores_repeats;
    void *data;
} glut_window;

/*
 * The first window whose number is above `*id`, which then becomes its number. NULL: none. A loop
 * over this may make and destroy windows.
 */
glut_window *window_after(int *id);

glut_window *window_find(int id); /* NULL: there is none. */
glut_window *window_lowest(void); /* The start of the list. */

/* The new window is the highest, and current. */
glut_window *window_create(glut_window *parent, tsr_rect rect);

/* With its subwindows, and after its close callback. There need be no such window. */
void window_destroy(int id);

/* NULL: none is current. */
glut_window *window_current(void);
void window_make_current(glut_window *window);

/* The current window. It ends the program if there is none, naming the function that needs it. */
glut_window *window_for(const char *function);

/* If the size changes, the window loses its picture, and is to be reshaped and displayed. */
void window_set_rect(glut_window *window, tsr_rect rect);

/* Whether neither it nor a window that it is in is hidden. */
bool window_is_shown(const glut_window *window);

tsr_rect window_on_desktop(const glut_window *window);

/* The highest, innermost window that is shown at a point of the desktop, or NULL. */
glut_window *window_at(int x, int y);

#endif
