/* Where windows go. This is all the window manager that there is. */
#ifndef GLUT_LAYOUT_H
#define GLUT_LAYOUT_H

#include "glut/window.h"

/* Makes a window on the desktop. */
glut_window *layout_create(bool is_full_screen);

/* Gives a window the place and the size that the program has asked for. */
void layout_apply(glut_window *window);

/* The part of the desktop that a frame shows. It is empty if no window is shown. */
tsr_rect layout_frame(void);

#endif
