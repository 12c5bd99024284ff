#include "input_queue.h"

#include "core/base.h"

#define ROWS_PER_COUNT 1080 /* On a taller screen, a mouse's count is several pixels. */
#define FARTHEST_MOVE 32767

void input_queue_init(input_queue *queue, uint32_t width, uint32_t height)
{
    *queue = (input_queue){.width = MAX(width, 1), .height = MAX(height, 1)};
    queue->x = queue->width / 2;
    queue->y = queue->height / 2;
}

static bool add(input_queue *queue, tsr_input input)
{
    if (queue->count >= INPUT_QUEUE_BACKLOG && input.kind != TSR_INPUT_RELEASE)
        return false;
    queue->events[(queue->oldest + queue->count++) % COUNT_OF(queue->events)] = input;
    return true;
}

void input_queue_hold(input_queue *queue, key_set *held, key_set keys)
{
    /* From the top, so that a Shift in the same report comes before its letter. */
    for (int key = TSR_KEY_COUNT - 1; key > 0; key--) {
        int change = key_set_has(&keys, key) - key_set_has(held, key);
        queue->holders[key] += change;
        bool down = queue->holders[key] > 0;
        if (change && down != key_set_has(&queue->announced, key) &&
            add(queue, (tsr_input){down ? TSR_INPUT_PRESS : TSR_INPUT_RELEASE, .key = key}))
            key_set_put(&queue->announced, key, down);
    }
    *held = keys;
}

static int bounded(int32_t distance)
{
    return CLAMP(distance, -FARTHEST_MOVE, FARTHEST_MOVE);
}

void input_queue_move(input_queue *queue, pointer_motion motion)
{
    int pace = MAX(queue->height / ROWS_PER_COUNT, 1);
    int dx = pace * bounded(motion.x), dy = pace * bounded(motion.y);
    if (motion.absolute) {
        dx = (int)((int64_t)motion.x * queue->width / TABLET_RANGE) - queue->x;
        dy = (int)((int64_t)motion.y * queue->height / TABLET_RANGE) - queue->y;
    }
    queue->x = CLAMP(queue->x + dx, 0, queue->width - 1);
    queue->y = CLAMP(queue->y + dy, 0, queue->height - 1);
    if (dx || dy)
        add(queue, (tsr_input){TSR_INPUT_MOVE, .x = queue->x, .y = queue->y, .dx = dx, .dy = dy});
    if (motion.wheel)
        add(queue, (tsr_input){TSR_INPUT_WHEEL, .dy = bounded(motion.wheel)});
}

bool input_queue_take(input_queue *queue, tsr_input *input)
{
    if (queue->count == 0)
        return false;
    *input = queue->events[queue->oldest];
    queue->oldest = (queue->oldest + 1) % COUNT_OF(queue->events);
    queue->count--;
    return true;
}
