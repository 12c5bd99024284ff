#ifndef TESTS_GL_RANDOM_DRAWING_H
#define TESTS_GL_RANDOM_DRAWING_H

void draw_geometry(void);
void draw_pixels(void);

#endif
