/* The pointer, its buttons and its wheel. */
#ifndef GLUT_MOUSE_H
#define GLUT_MOUSE_H

#include <tessera/app.h>

#include "glut/window.h"

/* Takes a move, the wheel, or a press or release of a button. */
void mouse_take(const tsr_input *input);

/* Tells the program of the move that glutWarpPointer made, if it made one. */
void mouse_report_warp(void);

/* The window under the pointer, or else the last that was clicked, or any that is shown. */
glut_window *mouse_focus(void);

/* Where the pointer is in a window. */
int mouse_x(const glut_window *window);
int mouse_y(const glut_window *window);

/* Whether the program wants no pointer drawn where it is. */
bool mouse_is_hidden(void);

#endif
