#include "glut/timers.h"

#include <GL/freeglut.h>
#include <stdlib.h>

#include "glut/frame.h"
#include "glut/heap.h"

typedef struct timer {
    int64_t due;
    uint64_t number; /* In the order in which they were set. */
    void (*callback)(int value);
    int value;
    struct timer *next;
} timer;

static timer *earliest;
static uint64_t timers_set;

void glutTimerFunc(unsigned time, void (*callback)(int), int value)
{
    if (!callback)
        return;
    int64_t due = (int64_t)frame_milliseconds() + time;
    timer **link = &earliest;
    while (*link && (*link)->due <= due)
        link = &(*link)->next;
    timer *added = heap_take(sizeof *added, "a timer");
    *added = (timer){due, timers_set++, callback, value, *link};
    *link = added;
}

void timers_run(void)
{
    int64_t now = frame_milliseconds();
    uint64_t set_before = timers_set;
    while (earliest && earliest->due <= now && earliest->number < set_before) {
        timer ripe = *earliest;
        free(earliest);
        earliest = ripe.next;
        ripe.callback(ripe.value);
    }
}
