#include "glut/popup.h"

#include <GL/freeglut.h>

#include <tessera/canvas.h>

#include "glut/menu.h"
#include "glut/rect.h"
#include "glut/window.h"

#define DEEPEST 16
#define NO_ITEM (-1)

/* In dots of the font. */
#define PADDING 3
#define ARROW_ROOM (2 * TSR_GLYPH_WIDTH)
#define SCREEN_ROWS_PER_DOT 540

#define BORDER_COLOR 0xff93a0b4u
#define PANEL_COLOR 0xff202830u
#define TEXT_COLOR 0xffeef2f7u
#define HIGHLIGHT_COLOR 0xff1f6fb0u

/* One open menu. One that is too long for the screen has several columns. */
typedef struct panel {
    int menu;
    tsr_rect rect;
    int rows, column_width;
    int pointed; /* The item under the pointer, or the one whose submenu is open. */
} panel;

static struct {
    panel panels[DEEPEST];
    int depth;
    int window;
    tsr_rect room;
    int scale, row_height;
    int x, y; /* The pointer. */
} popup;

static void (*on_state)(int state);
static void (*on_status)(int state, int x, int y);

/* Each of these two takes the other's place. */
void glutMenuStateFunc(void (*callback)(int))
{
    on_state = callback;
    on_status = NULL;
}

void glutMenuStatusFunc(void (*callback)(int, int, int))
{
    on_state = NULL;
    on_status = callback;
}

bool popup_is_open(void)
{
    return popup.depth > 0;
}

/* ---- Layout ---- */

/* NULL if there is none, as when a timer has changed the menu since it was opened. */
static const menu_item *item_of(const panel *open, int index)
{
    const glut_menu *menu = menu_find(open->menu);
    return menu && index >= 0 && index < menu->count ? &menu->items[index] : NULL;
}

static tsr_rect cell_of(const panel *open, int index)
{
    return (tsr_rect){open->rect.x + index / open->rows * open->column_width,
                      open->rect.y + index % open->rows * popup.row_height, open->column_width,
                      popup.row_height};
}

/* It opens to the right of `beside`, or to the left if there is no room. */
static void open_panel(const glut_menu *menu, tsr_rect beside)
{
    if (!menu || menu->count == 0 || popup.depth == DEEPEST)
        return;
    int widest = 0;
    for (int i = 0; i < menu->count; i++)
        widest = clamped(tsr_text_width(popup.scale, menu->items[i].label), widest, TSR_MAX_SIZE);

    tsr_rect room = popup.room;
    int rows = clamped(room.height / popup.row_height, 1, menu->count);
    int column_width = widest + (4 * PADDING + ARROW_ROOM) * popup.scale;
    int width = (menu->count + rows - 1) / rows * column_width, height = rows * popup.row_height;
    int x = beside.x + beside.width;
    if (x + width > room.x + room.width)
        x = beside.x - width;
    tsr_rect rect = {clamped(x, room.x, room.x + room.width - width),
                     clamped(beside.y, room.y, room.y + room.height - height), width, height};
    popup.panels[popup.depth++] = (panel){menu->id, rect, rows, column_width, NO_ITEM};
}

/* The innermost panel under the pointer, or NULL. */
static panel *pointed_panel(void)
{
    for (int i = popup.depth - 1; i >= 0; i--)
        if (rect_holds(popup.panels[i].rect, popup.x, popup.y))
            return &popup.panels[i];
    return NULL;
}

/* ---- Callbacks ---- */

/* False: the menu or its window is gone. */
static bool make_current(int menu)
{
    if (!window_find(popup.window) || !menu_find(menu))
        return false;
    glutSetWindow(popup.window);
    glutSetMenu(menu);
    return true;
}

static void tell_status(int state)
{
    if (!make_current(popup.panels[0].menu))
        return;
    tsr_rect window = window_on_desktop(window_current());
    if (on_status)
        on_status(state, popup.x - window.x, popup.y - window.y);
    else if (on_state)
        on_state(state);
}

/* ---- Input ---- */

void popup_open(int window, int menu, int x, int y, tsr_rect room)
{
    popup.window = window;
    popup.room = room;
    popup.scale = clamped(room.height / SCREEN_ROWS_PER_DOT, 1, TSR_MAX_TEXT_SCALE);
    popup.row_height = (TSR_GLYPH_HEIGHT + 2 * PADDING) * popup.scale;
    popup.x = x;
    popup.y = y;
    open_panel(menu_find(menu), (tsr_rect){x, y, 1, 1});
    if (popup_is_open())
        tell_status(GLUT_MENU_IN_USE);
}

void popup_point_at(int x, int y)
{
    popup.x = x;
    popup.y = y;
    panel *open = pointed_panel();
    if (!open) {
        popup.panels[popup.depth - 1].pointed = NO_ITEM;
        return;
    }
    popup.depth = (int)(open - popup.panels) + 1;
    open->pointed = (x - open->rect.x) / open->column_width * open->rows +
                    (y - open->rect.y) / popup.row_height;
    const menu_item *item = item_of(open, open->pointed);
    if (item && item->is_submenu)
        open_panel(menu_find(item->value), cell_of(open, open->pointed));
}

void popup_cancel(void)
{
    popup.depth = 0;
    tell_status(GLUT_MENU_NOT_IN_USE);
}

void popup_press(void)
{
    if (!pointed_panel())
        popup_cancel();
}

void popup_release(void)
{
    const panel *open = pointed_panel();
    const menu_item *item = open ? item_of(open, open->pointed) : NULL;
    if (!item || item->is_submenu)
        return;
    int menu = open->menu, value = item->value;
    popup_cancel();
    if (make_current(menu) && menu_find(menu)->choose)
        menu_find(menu)->choose(value);
}

/* ---- Drawing ---- */

static void draw_panel(const tsr_surface *picture, const panel *open)
{
    int dot = popup.scale;
    tsr_rect rect = open->rect;
    tsr_rect border = {rect.x - dot, rect.y - dot, rect.width + 2 * dot, rect.height + 2 * dot};
    tsr_fill_rect(picture, border, BORDER_COLOR);
    tsr_fill_rect(picture, rect, PANEL_COLOR);

    const menu_item *item;
    for (int i = 0; (item = item_of(open, i)); i++) {
        tsr_rect cell = cell_of(open, i);
        int top = cell.y + PADDING * dot;
        if (i == open->pointed)
            tsr_fill_rect(picture, cell, HIGHLIGHT_COLOR);
        tsr_draw_text(picture, cell.x + 2 * PADDING * dot, top, dot, TEXT_COLOR, item->label);
        if (item->is_submenu)
            tsr_draw_text(picture, cell.x + cell.width - (PADDING + TSR_GLYPH_WIDTH) * dot, top,
                          dot, TEXT_COLOR, ">");
    }
}

void popup_draw(const tsr_surface *picture, tsr_rect area)
{
    for (int i = 0; i < popup.depth; i++) {
        panel moved = popup.panels[i];
        moved.rect.x -= area.x;
        moved.rect.y -= area.y;
        draw_panel(picture, &moved);
    }
}
