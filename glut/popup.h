/* The menu that is open, with its submenus. Points and rectangles are on the desktop. */
#ifndef GLUT_POPUP_H
#define GLUT_POPUP_H

#include <tessera/surface.h>

bool popup_is_open(void);

/* Opens a window's menu at the pointer. It and its submenus stay inside `room`. */
void popup_open(int window, int menu, int x, int y, tsr_rect room);

void popup_point_at(int x, int y);

/* A press outside closes it. A release chooses the entry under the pointer, if there is one. */
void popup_press(void);
void popup_release(void);

/* Closes it with no choice. */
void popup_cancel(void);

/* `area` is the part of the desktop that the picture holds. */
void popup_draw(const tsr_surface *picture, tsr_rect area);

#endif
