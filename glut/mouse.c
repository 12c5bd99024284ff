#include "glut/mouse.h"

#include <GL/freeglut.h>

#include "glut/desktop.h"
#include "glut/menu.h"
#include "glut/popup.h"
#include "glut/rect.h"

/* The buttons that the wheel stands for, as under X11, if a window has no wheel callback. */
#define WHEEL_UP_BUTTON 3
#define WHEEL_DOWN_BUTTON 4

static struct {
    int x, y; /* On the desktop. */
    bool has_moved;
    bool is_warped, has_unreported_warp;
    unsigned
        buttons; /* Those that went down in the clicked window. It has the pointer meanwhile. */
    int clicked, entered;
} mouse;

/* Until it moves, it is in the middle of the screen. */
static void find_pointer(void)
{
    if (mouse.has_moved)
        return;
    tsr_rect screen = desktop_on_screen();
    mouse.x = screen.x + screen.width / 2;
    mouse.y = screen.y + screen.height / 2;
}

static glut_window *pointed_window(void)
{
    find_pointer();
    return mouse.buttons ? window_find(mouse.clicked) : window_at(mouse.x, mouse.y);
}

glut_window *mouse_focus(void)
{
    glut_window *window = pointed_window();
    if (!window)
        window = window_find(mouse.clicked);
    for (int id = 0; !window || !window_is_shown(window);)
        if (!(window = window_after(&id)))
            break;
    return window;
}

int mouse_x(const glut_window *window)
{
    return mouse.x - window_on_desktop(window).x;
}

int mouse_y(const glut_window *window)
{
    return mouse.y - window_on_desktop(window).y;
}

bool mouse_is_hidden(void)
{
    const glut_window *window = pointed_window();
    while (window && window->cursor == GLUT_CURSOR_INHERIT)
        window = window->parent;
    return window && window->cursor == GLUT_CURSOR_NONE && !popup_is_open();
}

/* ---- Moving ---- */

static void tell_entry(int id, int state)
{
    glut_window *window = window_find(id);
    if (window && window->on.entry) {
        window_make_current(window);
        window->on.entry(state);
    }
}

static void update_entry(void)
{
    const glut_window *window = pointed_window();
    int left = mouse.entered;
    mouse.entered = window ? window->id : 0;
    if (mouse.entered != left) {
        tell_entry(left, GLUT_LEFT);
        tell_entry(mouse.entered, GLUT_ENTERED);
    }
}

static void tell_move(void)
{
    if (popup_is_open()) {
        popup_point_at(mouse.x, mouse.y);
        return;
    }
    update_entry();
    glut_window *window = pointed_window();
    if (!window)
        return;
    void (*callback)(int, int) = mouse.buttons ? window->on.motion : window->on.passive_motion;
    if (callback) {
        window_make_current(window);
        callback(mouse_x(window), mouse_y(window));
    }
}

/*
 * Nothing can move the real pointer. After a warp GLUT's own goes by the distance that the mouse
 * went: for one move, and for as long as nobody can see that the two are apart.
 */
static void move(const tsr_input *input)
{
    bool is_relative = mouse.is_warped && !popup_is_open();
    mouse.x = is_relative ? mouse.x + input->dx : input->x;
    mouse.y = is_relative ? mouse.y + input->dy : input->y;
    mouse.has_moved = true;
    mouse.is_warped = is_relative && mouse_is_hidden();
    tell_move();
}

void glutWarpPointer(int x, int y)
{
    tsr_rect window = window_on_desktop(window_for(__func__));
    x = window.x + clamped(x, -RECT_FARTHEST, RECT_FARTHEST);
    y = window.y + clamped(y, -RECT_FARTHEST, RECT_FARTHEST);
    mouse.has_unreported_warp |= !mouse.has_moved || x != mouse.x || y != mouse.y;
    mouse.x = x;
    mouse.y = y;
    mouse.has_moved = mouse.is_warped = true;
}

void mouse_report_warp(void)
{
    if (mouse.has_unreported_warp) {
        mouse.has_unreported_warp = false;
        tell_move();
    }
}

/* ---- Buttons ---- */

static void tell_button(glut_window *window, int button, int state)
{
    if (window && window->on.mouse) {
        window_make_current(window);
        window->on.mouse(button, state, mouse_x(window), mouse_y(window));
    }
}

static void press(int button)
{
    glut_window *window = pointed_window();
    if (popup_is_open()) {
        popup_press();
    } else if (window && menu_find(window->menus[button])) {
        popup_open(window->id, window->menus[button], mouse.x, mouse.y, desktop_on_screen());
    } else if (window) {
        mouse.clicked = window->id;
        mouse.buttons |= 1u << button;
        tell_button(window, button, GLUT_DOWN);
    }
}

static void release(int button)
{
    if (mouse.buttons & 1u << button) {
        mouse.buttons &= ~(1u << button);
        tell_button(window_find(mouse.clicked), button, GLUT_UP);
        update_entry();
    } else if (popup_is_open()) {
        popup_release();
    }
}

static void turn_wheel(int direction)
{
    glut_window *window = popup_is_open() ? NULL : pointed_window();
    int button = direction > 0 ? WHEEL_UP_BUTTON : WHEEL_DOWN_BUTTON;
    if (window && window->on.wheel) {
        window_make_current(window);
        window->on.wheel(0, direction, mouse_x(window), mouse_y(window));
    } else if (window) {
        tell_button(window, button, GLUT_DOWN);
        tell_button(pointed_window(), button, GLUT_UP);
    }
}

void mouse_take(const tsr_input *input)
{
    int button = input->key == TSR_BUTTON_LEFT    ? GLUT_LEFT_BUTTON
                 : input->key == TSR_BUTTON_RIGHT ? GLUT_RIGHT_BUTTON
                                                  : GLUT_MIDDLE_BUTTON;
    if (input->kind == TSR_INPUT_MOVE)
        move(input);
    else if (input->kind == TSR_INPUT_PRESS)
        press(button);
    else if (input->kind == TSR_INPUT_RELEASE)
        release(button);
    else if (input->kind == TSR_INPUT_WHEEL)
        for (int notch = 0; notch < abs(input->dy); notch++)
            turn_wheel(input->dy > 0 ? 1 : -1);
}
