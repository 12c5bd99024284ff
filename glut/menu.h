/* What the menus hold. popup.h shows them. */
#ifndef GLUT_MENU_H
#define GLUT_MENU_H

#include <stdbool.h>

typedef struct menu_item {
    char *label;
    bool is_submenu;
    int value; /* Or the submenu's number. */
} menu_item;

typedef struct glut_menu {
    int id;
    void (*choose)(int value);
    menu_item *items;
    int count;
    void *data;
    struct glut_menu *next;
} glut_menu;

glut_menu *menu_find(int id); /* NULL: there is none. */

#endif
