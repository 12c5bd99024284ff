#include "glut/menu.h"

#include <GL/freeglut.h>
#include <stdlib.h>
#include <string.h>

#include "glut/heap.h"
#include "glut/trouble.h"
#include "glut/window.h"

static glut_menu *menus, *current;
static int last_id;

/* The link that leads to a menu, or else the one that ends the list. */
static glut_menu **link_to(int id)
{
    glut_menu **link = &menus;
    while (*link && (*link)->id != id)
        link = &(*link)->next;
    return link;
}

glut_menu *menu_find(int id)
{
    return *link_to(id);
}

static glut_menu *menu_for(const char *function)
{
    if (!current)
        trouble_fail("%s was called with no current menu", function);
    return current;
}

int glutCreateMenu(void (*callback)(int))
{
    current = heap_take(sizeof *current, "a menu");
    *current = (glut_menu){++last_id, callback, .next = menus};
    menus = current;
    return current->id;
}

void glutDestroyMenu(int menu)
{
    glut_menu **link = link_to(menu), *doomed = *link;
    if (!doomed)
        return;
    *link = doomed->next;
    if (current == doomed)
        current = NULL;
    for (int i = 0; i < doomed->count; i++)
        free(doomed->items[i].label);
    free(doomed->items);
    free(doomed);
}

int glutGetMenu(void)
{
    return current ? current->id : 0;
}

void glutSetMenu(int menu)
{
    if (menu_find(menu))
        current = menu_find(menu);
    else
        trouble_warn("glutSetMenu: there is no menu %d", menu);
}

void glutSetMenuData(void *data)
{
    menu_for(__func__)->data = data;
}

void *glutGetMenuData(void)
{
    return menu_for(__func__)->data;
}

/* ---- Items, which a program numbers from 1 ---- */

static bool has_item(const glut_menu *menu, int number)
{
    bool has = number >= 1 && number <= menu->count;
    if (!has)
        trouble_warn("menu %d has no item %d", menu->id, number);
    return has;
}

static void change(glut_menu *menu, int number, const char *label, bool is_submenu, int value)
{
    if (!has_item(menu, number))
        return;
    size_t size = strlen(label) + 1;
    char *copy = memcpy(heap_take(size, "a menu"), label, size);
    free(menu->items[number - 1].label);
    menu->items[number - 1] = (menu_item){copy, is_submenu, value};
}

static void add(glut_menu *menu, const char *label, bool is_submenu, int value)
{
    menu_item *items = heap_take((menu->count + 1) * sizeof *items, "a menu");
    for (int i = 0; i < menu->count; i++)
        items[i] = menu->items[i];
    free(menu->items);
    menu->items = items;
    change(menu, ++menu->count, label, is_submenu, value);
}

void glutAddMenuEntry(const char *label, int value)
{
    add(menu_for(__func__), label, false, value);
}

void glutAddSubMenu(const char *label, int subMenu)
{
    add(menu_for(__func__), label, true, subMenu);
}

void glutChangeToMenuEntry(int item, const char *label, int value)
{
    change(menu_for(__func__), item, label, false, value);
}

void glutChangeToSubMenu(int item, const char *label, int value)
{
    change(menu_for(__func__), item, label, true, value);
}

void glutRemoveMenuItem(int item)
{
    glut_menu *menu = menu_for(__func__);
    if (!has_item(menu, item))
        return;
    free(menu->items[item - 1].label);
    memmove(&menu->items[item - 1], &menu->items[item], (menu->count - item) * sizeof(menu_item));
    menu->count--;
}

/* ---- Buttons ---- */

static void attach(glut_window *window, int button, int menu)
{
    if (button >= 0 && button < WINDOW_BUTTONS)
        window->menus[button] = menu;
}

void glutAttachMenu(int button)
{
    attach(window_for(__func__), button, menu_for(__func__)->id);
}

void glutDetachMenu(int button)
{
    attach(window_for(__func__), button, 0);
}
