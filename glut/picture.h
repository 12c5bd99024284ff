/* The pixels of a window, or of several windows put together. */
#ifndef GLUT_PICTURE_H
#define GLUT_PICTURE_H

#include <tessera/surface.h>

/* All black. */
tsr_surface *picture_create(int width, int height);

/* One that is on the screen lasts until another takes its place. It may be NULL. */
void picture_release(tsr_surface *picture);

/* Makes it what frames show from now on. */
void picture_show(tsr_surface *picture);

/* Shows a copy of what is shown, so that nothing drawn from now on changes it. */
void picture_freeze(void);

#endif
