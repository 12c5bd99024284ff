/* OpenGL in a kernel or a program that has a surface, an allocator and perhaps several CPUs. */
#include "triangle.h"

#include <GL/gl.h>

tsr_gl_context *start_opengl(const tsr_surface *screen, void *(*allocate)(size_t),
                             void (*release)(void *), tsr_run_tasks *run_tasks, uint32_t cpus)
{
    tsr_gl_setup setup = {.allocate = allocate,
                          .release = release,
                          .run_tasks = run_tasks,
                          .tasks = cpus,
                          .has_depth = true};
    tsr_gl_context *context = tsr_gl_create(screen, &setup);
    tsr_gl_make_current(context);
    return context;
}

void draw_triangle(tsr_gl_context *context, uint32_t tick)
{
    glClearColor(0.125f, 0.157f, 0.188f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glRotatef((float)tick, 0, 0, 1);
    glBegin(GL_TRIANGLES);
    glColor3f(1, 0, 0);
    glVertex2f(-0.5f, -0.5f);
    glColor3f(0, 1, 0);
    glVertex2f(0.5f, -0.5f);
    glColor3f(0, 0, 1);
    glVertex2f(0, 0.5f);
    glEnd();
    tsr_gl_finish(context);
}
