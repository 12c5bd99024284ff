#include "glut/picture.h"

#include <stdlib.h>
#include <string.h>

#include <tessera/app.h>

#include "glut/heap.h"

#define CACHE_LINE ((size_t)64)

static tsr_surface *shown;
static bool shown_is_released;

static size_t whole_lines(size_t bytes)
{
    return (bytes + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
}

/* Rows start on cache lines, so that no two tiles share one. */
tsr_surface *picture_create(int width, int height)
{
    size_t pitch = whole_lines((size_t)width * sizeof(uint32_t));
    tsr_surface *picture = heap_take(sizeof *picture + CACHE_LINE + pitch * height, "a window");
    void *pixels = (void *)whole_lines((uintptr_t)(picture + 1));
    *picture = (tsr_surface){pixels, width, height, .pitch = pitch};
    return picture;
}

void picture_release(tsr_surface *picture)
{
    if (picture && picture == shown)
        shown_is_released = true;
    else
        free(picture);
}

void picture_show(tsr_surface *picture)
{
    tsr_app_show(picture);
    if (shown_is_released)
        free(shown);
    shown = picture;
    shown_is_released = false;
}

void picture_freeze(void)
{
    if (!shown)
        return;
    tsr_surface *copy = picture_create((int)shown->width, (int)shown->height);
    memcpy(copy->pixels, shown->pixels, shown->pitch * shown->height);
    picture_show(copy);
    picture_release(copy);
}
