#include "glut/window.h"

#include <GL/freeglut.h>
#include <stdlib.h>

#include <tessera/app.h>

#include "glut/heap.h"
#include "glut/picture.h"
#include "glut/rect.h"
#include "glut/trouble.h"
#include "glut/wishes.h"

static glut_window *lowest, *current;
static int last_id;

/* ---- The list ---- */

glut_window *window_lowest(void)
{
    return lowest;
}

glut_window *window_find(int id)
{
    glut_window *window = lowest;
    while (window && window->id != id)
        window = window->above;
    return window;
}

glut_window *window_after(int *id)
{
    glut_window *window = NULL;
    while (!window && *id < last_id)
        window = window_find(++*id);
    return window;
}

/* The link that leads to a window, or for NULL the one that ends the list. */
static glut_window **link_to(const glut_window *window)
{
    glut_window **link = &lowest;
    while (*link != window)
        link = &(*link)->above;
    return link;
}

static void insert_at(glut_window **link, glut_window *window)
{
    window->above = *link;
    *link = window;
}

void glutPopWindow(void)
{
    glut_window *window = window_for(__func__);
    *link_to(window) = window->above;
    insert_at(link_to(NULL), window);
}

void glutPushWindow(void)
{
    glut_window *window = window_for(__func__);
    *link_to(window) = window->above;
    insert_at(&lowest, window);
}

/* ---- The current window ---- */

glut_window *window_current(void)
{
    return current;
}

void window_make_current(glut_window *window)
{
    if (window != current)
        tsr_gl_make_current(window->gl);
    current = window;
}

glut_window *window_for(const char *function)
{
    if (!current)
        trouble_fail("%s was called with no current window", function);
    return current;
}

int glutGetWindow(void)
{
    return current ? current->id : 0;
}

void glutSetWindow(int window)
{
    glut_window *found = window_find(window);
    if (found)
        window_make_current(found);
    else
        trouble_warn("glutSetWindow: there is no window %d", window);
}

/* ---- Making and destroying ---- */

static tsr_gl_context *create_context(const tsr_surface *picture, unsigned mode)
{
    tsr_app_run run = tsr_app_describe();
    tsr_gl_setup setup = {
        .allocate = heap_try,
        .release = free,
        .run_tasks = run.run_tasks,
        .tasks = tsr_app_cpus(),
        .settings = run.settings,
        .has_alpha = mode & GLUT_ALPHA,
        .has_depth = mode & GLUT_DEPTH,
        .has_stencil = mode & GLUT_STENCIL,
        .has_accumulation = mode & GLUT_ACCUM,
        .is_double_buffered = mode & GLUT_DOUBLE,
    };
    return tsr_gl_create(picture, &setup);
}

static _Noreturn void fail_for_memory(tsr_rect rect)
{
    trouble_fail("not enough memory for a window of %dx%d", rect.width, rect.height);
}

glut_window *window_create(glut_window *parent, tsr_rect rect)
{
    if (wishes_unmet())
        trouble_fail("cannot make a window with %s", wishes_unmet());
    rect = rect_within_limits(rect);
    glut_window *window = heap_take(sizeof *window, "a window");
    *window = (glut_window){
        .id = ++last_id,
        .parent = parent,
        .mode = wishes.mode,
        .picture = picture_create(rect.width, rect.height),
        .rect = rect,
        .wanted = rect,
        .needs_display = true,
        .needs_reshape = true,
        .told_status = WINDOW_NO_STATUS,
        .cursor = GLUT_CURSOR_INHERIT,
    };
    window->gl = create_context(window->picture, window->mode);
    if (!window->gl)
        fail_for_memory(rect);
    insert_at(link_to(NULL), window);
    window_make_current(window);
    return window;
}

static void tell_of_closing(glut_window *window)
{
    void (*close)(void) = window->on.close;
    int previous = glutGetWindow();
    window->on.close = NULL;
    window_make_current(window);
    close();
    if (window_find(previous))
        glutSetWindow(previous);
}

void window_destroy(int id)
{
    glut_window *doomed = window_find(id), *other;
    if (doomed && doomed->on.close)
        tell_of_closing(doomed);
    for (int younger = id; (other = window_after(&younger));)
        if (other->parent && other->parent->id == id)
            window_destroy(younger);
    if (!(doomed = window_find(id)))
        return;

    *link_to(doomed) = doomed->above;
    if (current == doomed)
        current = NULL;
    tsr_gl_destroy(doomed->gl);
    picture_release(doomed->picture);
    free(doomed);
}

/* ---- Where a window is ---- */

void window_set_rect(glut_window *window, tsr_rect rect)
{
    rect = rect_within_limits(rect);
    if (rect.width != window->rect.width || rect.height != window->rect.height) {
        tsr_surface *picture = picture_create(rect.width, rect.height);
        if (!tsr_gl_set_surface(window->gl, picture))
            fail_for_memory(rect);
        picture_release(window->picture);
        window->picture = picture;
        window->needs_reshape = window->needs_display = true;
    }
    window->rect = rect;
}

bool window_is_shown(const glut_window *window)
{
    while (window && !window->is_hidden)
        window = window->parent;
    return !window;
}

tsr_rect window_on_desktop(const glut_window *window)
{
    tsr_rect rect = window->rect;
    while ((window = window->parent)) {
        rect.x += window->rect.x;
        rect.y += window->rect.y;
    }
    return rect;
}

static glut_window *child_at(const glut_window *parent, int x, int y)
{
    glut_window *found = NULL;
    for (glut_window *window = lowest; window; window = window->above)
        if (window->parent == parent && !window->is_hidden &&
            rect_holds(window_on_desktop(window), x, y))
            found = window;
    return found;
}

glut_window *window_at(int x, int y)
{
    glut_window *found = NULL;
    for (glut_window *inner; (inner = child_at(found, x, y));)
        found = inner;
    return found;
}
