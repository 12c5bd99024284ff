/* Seeded sequences of OpenGL calls, for two libraries to be compared on. */
#ifndef TESTS_GL_RANDOM_H
#define TESTS_GL_RANDOM_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <stdbool.h>
#include <stdint.h>

#define CELL 128 /* Each sequence has a square subwindow, with this side. */

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define ONE_OF(...) (((const GLenum[]){__VA_ARGS__})[below(COUNT(((const GLenum[]){__VA_ARGS__})))])

extern uint64_t generator;

/* C leaves the order of arguments open, but one compiler makes both programs. */
uint32_t below(uint32_t limit);
float between(float low, float high);
bool one_in(uint32_t odds);

/* Four of them, which last until the next call. */
const float *floats_between(float low, float high);

#endif
