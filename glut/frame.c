#include "glut/frame.h"

#include <GL/freeglut.h>
#include <stdlib.h>

#include "glut/desktop.h"
#include "glut/picture.h"
#include "glut/window.h"

#define FRAME_RATE 60
#define MOST_INPUTS 1024u /* If a program leaves more than this unread, the oldest are lost. */

static const tsr_app_frame *frame;
static bool is_over;

static tsr_input inputs[MOST_INPUTS];
static uint32_t inputs_put, inputs_taken;

bool frame_is_live(void)
{
    return tsr_app_describe().frames == 0;
}

int frame_milliseconds(void)
{
    if (frame_is_live())
        return (int)(int64_t)(tsr_app_clock() * 1000);
    return frame ? (int)((int64_t)frame->number * 1000 / FRAME_RATE) : 0;
}

/* ---- Input ---- */

/* The screen shows `area` of the desktop at the frame's place. */
static void queue_inputs(tsr_rect area)
{
    tsr_rect place = frame->place;
    for (uint32_t i = 0; i < frame->input_count; i++) {
        tsr_input input = frame->inputs[i];
        input.x = area.x + (input.x - place.x) * area.width / place.width;
        input.y = area.y + (input.y - place.y) * area.height / place.height;
        inputs_taken += inputs_put - inputs_taken == MOST_INPUTS;
        inputs[inputs_put++ % MOST_INPUTS] = input;
    }
}

bool frame_take_input(tsr_input *input)
{
    if (inputs_taken == inputs_put)
        return false;
    *input = inputs[inputs_taken++ % MOST_INPUTS];
    return true;
}

/* ---- Frames ---- */

/* Returns whether anything was drawn. */
static bool finish(const glut_window *window)
{
    tsr_stats stats = tsr_gl_finish(window->gl);
    tsr_app_count(&stats);
    return stats.triangles > 0 || stats.target_bytes > 0;
}

/*
 * One buffer is both the front and the back. So what a program draws after a swap is left for the
 * next frame, and what it draws and never swaps, as for picking, is repaired by a redisplay.
 */
static void finish_windows(void)
{
    for (glut_window *window = window_lowest(); window; window = window->above)
        if (!window->has_swapped && finish(window) && (window->mode & GLUT_DOUBLE))
            window->needs_display = true;
}

bool frame_has_begun(void)
{
    return frame != NULL;
}

void frame_keep_picture(void)
{
    if (is_over)
        return;
    finish_windows();
    desktop_show();
    picture_freeze();
}

static bool show_and_go_on(void)
{
    if (is_over)
        return false;
    if (frame)
        finish_windows();
    tsr_rect area = frame ? desktop_show() : desktop_on_screen();
    const tsr_app_frame *next = tsr_app_next();
    is_over = !next;
    if (next) {
        frame = next;
        queue_inputs(area);
    } else {
        picture_freeze();
    }
    return !is_over;
}

bool frame_advance(void)
{
    bool goes_on = show_and_go_on();
    for (glut_window *window = window_lowest(); window; window = window->above)
        window->has_swapped = false;
    return goes_on;
}

/* A second swap in one frame comes from an animation that runs in a loop of the program's own. */
void glutSwapBuffers(void)
{
    glut_window *window = window_for(__func__);
    finish(window);
    if (!(window->mode & GLUT_DOUBLE))
        return;
    if (window->has_swapped && frame_is_live() && !show_and_go_on())
        exit(EXIT_SUCCESS);
    window->has_swapped = true;
}
