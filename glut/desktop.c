#include "glut/desktop.h"

#include <tessera/app.h>

#include "glut/layout.h"
#include "glut/picture.h"
#include "glut/popup.h"
#include "glut/rect.h"

#define BACKGROUND 0xff000000u

static tsr_surface *composed;

tsr_rect desktop_on_screen(void)
{
    tsr_app_run run = tsr_app_describe();
    tsr_rect frame = layout_frame();
    int width = (int)run.width, height = (int)run.height;
    tsr_rect screen = {frame.x - (width - frame.width) / 2, frame.y - (height - frame.height) / 2,
                       width, height};
    return rect_around(frame, screen);
}

/* The window whose picture is all that `area` shows, or NULL. */
static glut_window *sole_window(tsr_rect area)
{
    glut_window *sole = window_at(area.x, area.y);
    if (!sole || sole->parent || sole->rect.x != area.x || sole->rect.y != area.y ||
        sole->rect.width != area.width || sole->rect.height != area.height)
        return NULL;
    bool is_higher = false;
    for (const glut_window *other = window_lowest(); other; other = other->above) {
        if (!other->is_hidden && (other->parent ? other->parent == sole : is_higher))
            return NULL;
        is_higher |= other == sole;
    }
    return sole;
}

static void draw_children(const glut_window *parent, tsr_rect clip, tsr_rect area)
{
    for (const glut_window *window = window_lowest(); window; window = window->above) {
        if (window->parent != parent || window->is_hidden)
            continue;
        tsr_rect whole = window_on_desktop(window), seen = tsr_rect_intersect(whole, clip);
        tsr_rect part = {seen.x - whole.x, seen.y - whole.y, seen.width, seen.height};
        tsr_blit(composed, seen.x - area.x, seen.y - area.y, window->picture, part);
        draw_children(window, seen, area);
    }
}

static tsr_surface *compose(tsr_rect area)
{
    if (!composed || (int)composed->width != area.width || (int)composed->height != area.height) {
        picture_release(composed);
        composed = picture_create(area.width, area.height);
    }
    tsr_fill_rect(composed, (tsr_rect){0, 0, area.width, area.height}, BACKGROUND);
    draw_children(NULL, area, area);
    popup_draw(composed, area);
    return composed;
}

/* A menu may reach past its window, so the picture is then the whole screen. */
tsr_rect desktop_show(void)
{
    tsr_rect area = layout_frame();
    if (popup_is_open() || area.width == 0)
        area = desktop_on_screen();
    glut_window *sole = popup_is_open() ? NULL : sole_window(area);
    picture_show(sole ? sole->picture : compose(area));
    return area;
}
