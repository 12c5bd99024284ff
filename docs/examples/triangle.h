#ifndef EXAMPLES_TRIANGLE_H
#define EXAMPLES_TRIANGLE_H

#include <tessera/gl.h>

/* NULL: there is not enough memory. */
tsr_gl_context *start_opengl(const tsr_surface *screen, void *(*allocate)(size_t),
                             void (*release)(void *), tsr_run_tasks *run_tasks, uint32_t cpus);

void draw_triangle(tsr_gl_context *context, uint32_t tick);

#endif
