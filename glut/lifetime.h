/* The coming and going of windows on the desktop. The last frame outlives them. */
#ifndef GLUT_LIFETIME_H
#define GLUT_LIFETIME_H

#include <stdbool.h>

/* Returns the new window's number. */
int lifetime_open(bool is_full_screen);

void lifetime_close_all(void);

#endif
