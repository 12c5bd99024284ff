/* Frames, their clock, and the input that comes with them. */
#ifndef GLUT_FRAME_H
#define GLUT_FRAME_H

#include <tessera/app.h>

/* Whether the run is in real time, and not of frames=N. */
bool frame_is_live(void);

/* GLUT_ELAPSED_TIME. */
int frame_milliseconds(void);

/* Shows the frame that was begun, if any, and begins the next. False: the run is over. */
bool frame_advance(void);

bool frame_has_begun(void);

/* If the program ends in this frame, it shows the windows as they are now. */
void frame_keep_picture(void);

/* Takes the oldest input, if there is any. A move's x and y are on the desktop. */
bool frame_take_input(tsr_input *input);

#endif
