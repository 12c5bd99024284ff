/*
 * Times a GLUT program that is linked with --wrap=glutSwapBuffers, on either OpenGL. It reports the
 * nanoseconds from each swap to the next, by the wall clock and by the process's CPU time.
 */
#include <GL/glut.h>
#include <malloc.h>
#include <stdio.h>
#include <time.h>

void __real_glutSwapBuffers(void);

static long long now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

void __wrap_glutSwapBuffers(void)
{
    static long long wall, cpu;
    __real_glutSwapBuffers();
    long long wall_taken = now(CLOCK_MONOTONIC) - wall;
    long long cpu_taken = now(CLOCK_PROCESS_CPUTIME_ID) - cpu;
    struct mallinfo2 heap = mallinfo2();
    if (wall)
        printf("{\"event\":\"lap\",\"wall\":%lld,\"cpu\":%lld,\"heap\":%zu,"
               "\"opengl\":\"%s, OpenGL %s\"}\n",
               wall_taken, cpu_taken, heap.uordblks + heap.hblkhd, glGetString(GL_RENDERER),
               glGetString(GL_VERSION));
    wall = now(CLOCK_MONOTONIC);
    cpu = now(CLOCK_PROCESS_CPUTIME_ID);
}
