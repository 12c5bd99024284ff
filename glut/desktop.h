/* Makes a frame of the windows and the open menu. */
#ifndef GLUT_DESKTOP_H
#define GLUT_DESKTOP_H

#include <tessera/surface.h>

/* The part of the desktop that is on the screen, with the frame in its middle. */
tsr_rect desktop_on_screen(void);

/* Shows the windows as they are now. Returns the part of the desktop that the picture holds. */
tsr_rect desktop_show(void);

#endif
