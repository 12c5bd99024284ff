#include "glut/loop.h"

#include <GL/freeglut.h>
#include <stdlib.h>

#include "glut/frame.h"
#include "glut/keyboard.h"
#include "glut/layout.h"
#include "glut/lifetime.h"
#include "glut/mouse.h"
#include "glut/timers.h"
#include "glut/trouble.h"

static void (*idle)(void);
static int closing_action = GLUT_ACTION_EXIT;
static bool is_leaving;

void glutIdleFunc(void (*callback)(void))
{
    idle = callback;
}

/* The other options are hints, or are about what is not here. */
void glutSetOption(GLenum option_flag, int value)
{
    if (option_flag == GLUT_ACTION_ON_WINDOW_CLOSE)
        closing_action = value;
}

int loop_closing_action(void)
{
    return closing_action;
}

void glutLeaveMainLoop(void)
{
    is_leaving = true;
}

/* ---- What a window is told. Each may destroy it. ---- */

static void reshape(glut_window *window)
{
    layout_apply(window);
    if (!window->needs_reshape)
        return;
    window->needs_reshape = false;
    window_make_current(window);
    if (window->on.reshape)
        window->on.reshape(window->rect.width, window->rect.height);
    else
        glViewport(0, 0, window->rect.width, window->rect.height);
}

/* Every window keeps its own picture, so being covered costs it nothing. */
static void tell_status(glut_window *window)
{
    bool is_shown = window_is_shown(window);
    int status = is_shown ? GLUT_FULLY_RETAINED : GLUT_HIDDEN;
    if (status == window->told_status)
        return;
    window->told_status = status;
    window_make_current(window);
    if (window->on.status)
        window->on.status(status);
    else if (window->on.visibility)
        window->on.visibility(is_shown ? GLUT_VISIBLE : GLUT_NOT_VISIBLE);
}

static void display(glut_window *window)
{
    if (!window->on.display || !window_is_shown(window) ||
        (frame_is_live() && !window->needs_display))
        return;
    window->needs_display = false;
    window_make_current(window);
    window->on.display();
}

static void for_each_window(void (*visit)(glut_window *window))
{
    glut_window *window;
    for (int id = 0; (window = window_after(&id));)
        visit(window);
}

/* ---- A frame ---- */

static bool begin_frame(void)
{
    bool takes_escape = frame_is_live() && keyboard_takes_escape();
    tsr_app_configure((takes_escape ? TSR_APP_TAKES_ESCAPE : 0) |
                      (mouse_is_hidden() ? TSR_APP_HIDES_POINTER : 0));
    return frame_advance();
}

static void update_windows(void)
{
    for_each_window(reshape);
    for_each_window(tell_status);
}

static void take_inputs(void)
{
    mouse_report_warp();
    for (tsr_input input; frame_take_input(&input);) {
        if (input.key > 0 && input.key < TSR_BUTTON_LEFT)
            keyboard_take(&input);
        else
            mouse_take(&input);
    }
}

static void fill_frame(void)
{
    update_windows();
    take_inputs();
    timers_run();
    update_windows();
    for_each_window(display);
}

static void call_idle(void)
{
    if (!window_current() && window_lowest())
        window_make_current(window_lowest());
    if (idle)
        idle();
}

/* As in freeglut, the first display comes before the first idle callback. */
void glutMainLoop(void)
{
    if (!window_lowest())
        trouble_fail("glutMainLoop was called with no window");
    is_leaving = false;
    for (bool is_first = true; !is_leaving && window_lowest() && begin_frame(); is_first = false) {
        if (!is_first)
            call_idle();
        fill_frame();
    }
    lifetime_close_all();
    if (closing_action == GLUT_ACTION_EXIT)
        exit(EXIT_SUCCESS);
}

/* Each call is a frame. Its caller has no way to learn that the run is over. */
void glutMainLoopEvent(void)
{
    if (!begin_frame()) {
        lifetime_close_all();
        exit(EXIT_SUCCESS);
    }
    fill_frame();
}
