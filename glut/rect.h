/* Arithmetic on rectangles. */
#ifndef GLUT_RECT_H
#define GLUT_RECT_H

#include <tessera/surface.h>

#define RECT_FARTHEST 32767 /* As under X11. It keeps sums of positions from overflowing. */

/* If the limits cross, the lower wins. */
static inline int clamped(int value, int least, int most)
{
    value = value > most ? most : value;
    return value < least ? least : value;
}

static inline bool rect_holds(tsr_rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* The nearest that a window can be. */
static inline tsr_rect rect_within_limits(tsr_rect rect)
{
    return (tsr_rect){clamped(rect.x, -RECT_FARTHEST, RECT_FARTHEST),
                      clamped(rect.y, -RECT_FARTHEST, RECT_FARTHEST),
                      clamped(rect.width, 1, TSR_MAX_SIZE), clamped(rect.height, 1, TSR_MAX_SIZE)};
}

/* The smallest that holds both. `a` may be empty. */
static inline tsr_rect rect_around(tsr_rect a, tsr_rect b)
{
    if (a.width == 0)
        return b;
    int left = a.x < b.x ? a.x : b.x, top = a.y < b.y ? a.y : b.y;
    int right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (tsr_rect){left, top, right - left, bottom - top};
}

#endif
