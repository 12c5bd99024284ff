#ifndef TESTS_GL_RANDOM_TEXTURING_H
#define TESTS_GL_RANDOM_TEXTURING_H

void change_texturing(void);

#endif
