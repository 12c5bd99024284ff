/* The main loop: which callbacks a frame calls, and in what order. */
#ifndef GLUT_LOOP_H
#define GLUT_LOOP_H

/* GLUT_ACTION_ON_WINDOW_CLOSE. */
int loop_closing_action(void);

#endif
