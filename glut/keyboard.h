/* Keys, as a US keyboard types them. */
#ifndef GLUT_KEYBOARD_H
#define GLUT_KEYBOARD_H

#include <tessera/app.h>

/* Takes a press, a repeat or a release of a key. */
void keyboard_take(const tsr_input *input);

/* Whether Esc would reach a callback or a menu. If not, it ends the run. */
bool keyboard_takes_escape(void);

/* What glutSetKeyRepeat was given. */
int keyboard_repeat_mode(void);

#endif
