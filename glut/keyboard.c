#include "glut/keyboard.h"

#include <GL/freeglut.h>
#include <string.h>

#include "glut/mouse.h"
#include "glut/popup.h"

#define CONTROL_BITS 0x1f

static const char unshifted[] = "`1234567890-=[]\\;',./";
static const char shifted[] = "~!@#$%^&*()_+{}|:\"<>?";

static const int special_keys[TSR_KEY_COUNT] = {
    [TSR_KEY_UP] = GLUT_KEY_UP,           [TSR_KEY_DOWN] = GLUT_KEY_DOWN,
    [TSR_KEY_LEFT] = GLUT_KEY_LEFT,       [TSR_KEY_RIGHT] = GLUT_KEY_RIGHT,
    [TSR_KEY_PAGE_UP] = GLUT_KEY_PAGE_UP, [TSR_KEY_PAGE_DOWN] = GLUT_KEY_PAGE_DOWN,
    [TSR_KEY_HOME] = GLUT_KEY_HOME,       [TSR_KEY_END] = GLUT_KEY_END,
    [TSR_KEY_INSERT] = GLUT_KEY_INSERT,   [TSR_KEY_SHIFT] = GLUT_KEY_SHIFT_L,
    [TSR_KEY_CONTROL] = GLUT_KEY_CTRL_L,  [TSR_KEY_ALT] = GLUT_KEY_ALT_L,
};

static int modifiers;
static int repeat_mode = GLUT_KEY_REPEAT_ON;

int glutGetModifiers(void)
{
    return modifiers;
}

void glutSetKeyRepeat(int repeatMode)
{
    repeat_mode = repeatMode == GLUT_KEY_REPEAT_OFF ? GLUT_KEY_REPEAT_OFF : GLUT_KEY_REPEAT_ON;
}

int keyboard_repeat_mode(void)
{
    return repeat_mode;
}

static void note_modifier(int key, bool is_down)
{
    int bit = key == TSR_KEY_SHIFT     ? GLUT_ACTIVE_SHIFT
              : key == TSR_KEY_CONTROL ? GLUT_ACTIVE_CTRL
              : key == TSR_KEY_ALT     ? GLUT_ACTIVE_ALT
                                       : 0;
    modifiers = is_down ? modifiers | bit : modifiers & ~bit;
}

static unsigned char character_of(int key)
{
    bool is_letter = key >= 'a' && key <= 'z';
    if (key == '\n')
        return '\r';
    if ((modifiers & GLUT_ACTIVE_CTRL) && (is_letter || strchr("[\\] ", key)))
        return key & CONTROL_BITS;
    if (!(modifiers & GLUT_ACTIVE_SHIFT))
        return key;
    if (is_letter)
        return key - 'a' + 'A';
    const char *found = strchr(unshifted, key);
    return found ? shifted[found - unshifted] : key;
}

static int special_of(int key)
{
    return key >= TSR_KEY_F1 && key <= TSR_KEY_F12 ? GLUT_KEY_F1 + key - TSR_KEY_F1
                                                   : special_keys[key];
}

/* A subwindow that listens to no key leaves them to its parent. */
static glut_window *listener(void)
{
    glut_window *window = mouse_focus();
    while (window && !window->on.keyboard && !window->on.keyboard_up && !window->on.special &&
           !window->on.special_up)
        window = window->parent;
    return window;
}

bool keyboard_takes_escape(void)
{
    const glut_window *window = listener();
    return popup_is_open() || (window && window->on.keyboard);
}

static void tell(glut_window *window, int key, bool is_down)
{
    const window_callbacks *on = &window->on;
    void (*typed)(unsigned char, int, int) = is_down ? on->keyboard : on->keyboard_up;
    void (*special)(int, int, int) = is_down ? on->special : on->special_up;
    window_make_current(window);
    if (key <= TSR_KEY_DELETE && typed)
        typed(character_of(key), mouse_x(window), mouse_y(window));
    else if (key > TSR_KEY_DELETE && special)
        special(special_of(key), mouse_x(window), mouse_y(window));
}

void keyboard_take(const tsr_input *input)
{
    bool is_down = input->kind != TSR_INPUT_RELEASE;
    note_modifier(input->key, is_down);
    if (popup_is_open() && is_down) {
        if (input->key == TSR_KEY_ESCAPE)
            popup_cancel();
        return;
    }
    glut_window *window = listener();
    if (window && (input->kind != TSR_INPUT_REPEAT ||
                   (repeat_mode == GLUT_KEY_REPEAT_ON && !window->ignores_repeats)))
        tell(window, input->key, is_down);
}
