/* Errors and warnings. */
#ifndef GLUT_TROUBLE_H
#define GLUT_TROUBLE_H

/* Ends the program with an `error` report. */
__attribute__((format(printf, 1, 2))) _Noreturn void trouble_fail(const char *format, ...);

/* Writes a line to standard error. */
__attribute__((format(printf, 1, 2))) void trouble_warn(const char *format, ...);

#endif
