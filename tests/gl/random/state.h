#ifndef TESTS_GL_RANDOM_STATE_H
#define TESTS_GL_RANDOM_STATE_H

void change_state(void);

#endif
