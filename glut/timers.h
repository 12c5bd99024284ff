/* glutTimerFunc. */
#ifndef GLUT_TIMERS_H
#define GLUT_TIMERS_H

/* Calls those that are due, earliest first. One that is set meanwhile waits for the next call. */
void timers_run(void);

#endif
