/* Merges any number of keyboards and mice into one stream of events, with one pointer. */
#ifndef ARCH_INPUT_QUEUE_H
#define ARCH_INPUT_QUEUE_H

#include "core/platform.h"

#define INPUT_QUEUE_BACKLOG 256
#define TABLET_RANGE 65536

/* What one message from a device says, besides its keys. All zero says nothing. */
typedef struct pointer_motion {
    bool absolute; /* x and y are a place, from 0 up to TABLET_RANGE, and not a distance. */
    int32_t x, y;
    int32_t wheel;
} pointer_motion;

typedef struct input_queue {
    int width, height, x, y;
    uint8_t holders[TSR_KEY_COUNT]; /* How many devices hold each key. */
    key_set announced; /* The keys whose press is in the stream, and their release not. */

    /* Past the backlog only releases get in, and there is always room for those. */
    tsr_input events[INPUT_QUEUE_BACKLOG + TSR_KEY_COUNT];
    uint32_t oldest, count;
} input_queue;

/* The pointer starts in the middle of a screen of this size. */
void input_queue_init(input_queue *queue, uint32_t width, uint32_t height);

/* A device that held `*held` now holds `keys`. One that is unplugged holds none. */
void input_queue_hold(input_queue *queue, key_set *held, key_set keys);

void input_queue_move(input_queue *queue, pointer_motion motion);

bool input_queue_take(input_queue *queue, tsr_input *input);

#endif
