#include "glut/layout.h"

#include <GL/freeglut.h>

#include <tessera/app.h>

#include "glut/rect.h"
#include "glut/trouble.h"
#include "glut/wishes.h"

static tsr_rect whole_screen(void)
{
    tsr_app_run run = tsr_app_describe();
    return (tsr_rect){0, 0, (int32_t)run.width, (int32_t)run.height};
}

/* The oldest window. A subwindow is never older than its parent. */
static glut_window *main_window(void)
{
    return window_after(&(int){0});
}

static bool covers_screen(const glut_window *window)
{
    return window->is_full_screen || (tsr_app_describe().fill && window == main_window());
}

tsr_rect layout_frame(void)
{
    tsr_rect frame = {0};
    if (tsr_app_describe().fill)
        return whole_screen();
    for (const glut_window *window = window_lowest(); window; window = window->above) {
        if (window->parent || window->is_hidden)
            continue;
        if (window->is_full_screen)
            return window->rect;
        frame = rect_around(frame, window->rect);
    }
    return frame.width ? rect_within_limits(frame) : frame;
}

/* Nobody can drag a window away, so one that would cover another goes to the right of it. */
static tsr_rect free_place(tsr_rect rect)
{
    for (const glut_window *window = window_lowest(); window;) {
        if (!window->parent && !covers_screen(window) &&
            tsr_rect_intersect(rect, window->wanted).width > 0) {
            rect.x = window->wanted.x + window->wanted.width;
            window = window_lowest();
        } else {
            window = window->above;
        }
    }
    return rect;
}

glut_window *layout_create(bool is_full_screen)
{
    tsr_rect wanted = {0, 0, wishes.width, wishes.height};
    if (wishes.x >= 0 && wishes.y >= 0) {
        wanted.x = wishes.x;
        wanted.y = wishes.y;
    }
    wanted = free_place(rect_within_limits(wanted));
    bool covers = is_full_screen || (tsr_app_describe().fill && !main_window());
    glut_window *window = window_create(NULL, covers ? whole_screen() : wanted);
    window->wanted = wanted;
    window->is_full_screen = is_full_screen;
    return window;
}

void layout_apply(glut_window *window)
{
    window_set_rect(window, covers_screen(window) ? whole_screen() : window->wanted);
}

int glutCreateSubWindow(int window, int x, int y, int width, int height)
{
    glut_window *parent = window_find(window);
    if (!parent)
        trouble_fail("glutCreateSubWindow: there is no window %d", window);
    return window_create(parent, (tsr_rect){x, y, width, height})->id;
}

void glutPositionWindow(int x, int y)
{
    glut_window *window = window_for(__func__);
    tsr_rect old = window->wanted;
    window->wanted = rect_within_limits((tsr_rect){x, y, old.width, old.height});
    window->is_full_screen = false;
}

void glutReshapeWindow(int width, int height)
{
    glut_window *window = window_for(__func__);
    tsr_rect old = window->wanted;
    window->wanted = rect_within_limits((tsr_rect){old.x, old.y, width, height});
    window->is_full_screen = false;
}

void glutFullScreen(void)
{
    glut_window *window = window_for(__func__);
    window->is_full_screen = !window->parent;
    glutPopWindow();
}

void glutLeaveFullScreen(void)
{
    window_for(__func__)->is_full_screen = false;
}

void glutFullScreenToggle(void)
{
    if (window_for(__func__)->is_full_screen)
        glutLeaveFullScreen();
    else
        glutFullScreen();
}

void glutShowWindow(void)
{
    glut_window *window = window_for(__func__);
    window->is_hidden = false;
    window->needs_display = true;
}

void glutHideWindow(void)
{
    window_for(__func__)->is_hidden = true;
}

/* There is no icon to click on, so it stays away until the program shows it. */
void glutIconifyWindow(void)
{
    window_for(__func__)->is_hidden = true;
}
