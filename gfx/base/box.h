/*
 * Rectangles of pixels or tiles, given by their first and last column and row. Loops and
 * intersections are simpler in this form than with a width and a height.
 */
#ifndef GFX_BASE_BOX_H
#define GFX_BASE_BOX_H

#include "base.h"

typedef struct box {
    int32_t left, top, right, bottom; /* All included. */
} box;

#define EMPTY_BOX ((box){0, 0, -1, -1})

static inline int32_t box_width(box area)
{
    return area.right - area.left + 1;
}

static inline int32_t box_height(box area)
{
    return area.bottom - area.top + 1;
}

static inline uint32_t box_area(box area)
{
    return (uint32_t)(box_width(area) * box_height(area));
}

static inline box box_intersect(box a, box b)
{
    return (box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                 MIN(a.bottom, b.bottom)};
}

static inline box box_move(box area, int32_t x, int32_t y)
{
    return (box){area.left + x, area.top + y, area.right + x, area.bottom + y};
}

static inline box box_shift_right(box area, int32_t bits)
{
    return (box){area.left >> bits, area.top >> bits, area.right >> bits, area.bottom >> bits};
}

#endif
