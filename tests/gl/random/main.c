/*
 * Runs a sequence in each subwindow, and prints what it is answered. The environment's
 * SEED, CELLS and STEPS choose the sequences, and help to find the step at which two libraries
 * part.
 */
#include <stdio.h>
#include <stdlib.h>

#include "drawing.h"
#include "random.h"
#include "state.h"
#include "texturing.h"

#define COLUMNS 8
#define FIRST_CELL 2 /* As GLUT numbers windows. */

static uint32_t seed;

static int setting(const char *name, int usual)
{
    const char *given = getenv(name);
    return given ? (int)strtol(given, NULL, 10) : usual;
}

static void ask(void)
{
    const GLenum name = ONE_OF(
        GL_CURRENT_COLOR, GL_CURRENT_NORMAL, GL_MODELVIEW_MATRIX, GL_TEXTURE_MATRIX, GL_BLEND_SRC,
        GL_DEPTH_FUNC, GL_STENCIL_PASS_DEPTH_FAIL, GL_POLYGON_MODE, GL_FOG_COLOR, GL_LIGHT1,
        GL_TEXTURE_BINDING_2D, GL_ACTIVE_TEXTURE, GL_ATTRIB_STACK_DEPTH, GL_LINE_WIDTH,
        GL_COLOR_WRITEMASK, GL_COLOR_MATERIAL_PARAMETER, GL_TEXTURE_GEN_S, GL_LIST_INDEX);
    float values[16] = {0};
    glGetFloatv(name, values);
    printf("answer %u %#x %f %f %f %f\n", seed, name, values[0], values[1], values[2], values[3]);
    glGetLightfv(GL_LIGHT0 + below(3), ONE_OF(GL_POSITION, GL_DIFFUSE), values);
    printf("answer %u light %f %f %f %f\n", seed, values[0], values[1], values[2], values[3]);
}

static void take_step(void)
{
    void (*const steps[])(void) = {change_state,  change_state,     change_state,
                                   change_state,  change_texturing, change_texturing,
                                   draw_geometry, draw_geometry,    draw_geometry};
    if (one_in(20))
        draw_pixels();
    else
        steps[below(COUNT(steps))]();
}

static void take_steps(uint32_t count)
{
    while (count--)
        take_step();
}

/* With LISTS=0, the calls that a display list would make are made directly. */
static void take_listed_steps(GLenum mode, uint32_t count)
{
    const bool uses_lists = setting("LISTS", 1);
    const uint64_t start = generator;
    const GLuint list = glGenLists(1);
    if (uses_lists)
        glNewList(list, mode);
    if (uses_lists || mode == GL_COMPILE_AND_EXECUTE)
        take_steps(count);
    if (uses_lists)
        glEndList();

    glColor4f(0.9f, 0.5f, 0.1f, 0.7f);
    if (uses_lists) {
        glCallList(list);
    } else {
        generator = start;
        take_steps(count);
    }
    glDeleteLists(list, 1);
}

static void take_group_of_steps(void)
{
    const uint32_t way = below(12), count = 1 + below(6);
    if (way < 2) {
        take_listed_steps(way ? GL_COMPILE : GL_COMPILE_AND_EXECUTE, count);
    } else if (way == 2) {
        glPushAttrib(below(1 << 20) & ~GL_ENABLE_BIT); /* Mesa leaves some switches out of that. */
        take_steps(count);
        glPopAttrib();
    } else {
        take_step();
    }
}

static void set_matrices(void)
{
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    if (one_in(4))
        glOrtho(-1, 1, -1, 1, 1, 5);
    else
        glFrustum(-0.6, 0.6, -0.6, 0.6, 2, 5);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(0, 0, -3);
}

static void run_sequence(void)
{
    seed = (uint32_t)(setting("SEED", 0) + glutGetWindow() - FIRST_CELL);
    generator = seed * 0x9e3779b97f4a7c15U;
    glEnable(GL_SCISSOR_TEST);
    glClearColor(0.2f, 0.3f, 0.4f, 0.6f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    set_matrices();
    for (GLenum unit = GL_TEXTURE0; unit <= GL_TEXTURE1; unit++)
        glMultiTexCoord3f(unit, 0.3f, 0.6f, 0.1f); /* Zero is no direction in a cube map. */
    for (int step = 0; step < setting("STEPS", 40); step++) {
        take_group_of_steps();
        if (one_in(8))
            ask();
        for (GLenum error; (error = glGetError());)
            printf("answer %u error %d %u\n", seed, step, error);
    }
    glutSwapBuffers();
}

static void clear(void)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glutSwapBuffers();
}

int main(int count, char **words)
{
    const int cells = setting("CELLS", 48);
    glutInit(&count, words);
    glutInitDisplayMode(GLUT_RGBA | GLUT_ALPHA | GLUT_DEPTH | GLUT_STENCIL | GLUT_DOUBLE);
    glutInitWindowSize(COLUMNS * CELL, (cells + COLUMNS - 1) / COLUMNS * CELL);
    const int window = glutCreateWindow("Random calls");
    glutDisplayFunc(clear);
    for (int i = 0; i < cells; i++) {
        glutCreateSubWindow(window, i % COLUMNS * CELL, i / COLUMNS * CELL, CELL, CELL);
        glutDisplayFunc(run_sequence);
    }
    glutMainLoop();
}
