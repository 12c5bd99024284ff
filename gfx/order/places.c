/*
 * A bottom-up merge sort. Sprites come in any order, so its time must not depend on theirs, and its
 * inner loop has no branch that the data decides.
 */
#include "places.h"

static void merge_halves(const uint64_t *values, const uint16_t *from, uint16_t *to, size_t middle,
                         size_t end)
{
    size_t left = 0, right = middle;
    while (left < middle && right < end) {
        const uint16_t a = from[left], b = from[right];
        const bool takes_right = values[b] > values[a];
        *to++ = takes_right ? b : a;
        right += takes_right;
        left += !takes_right;
    }
    while (left < middle)
        *to++ = from[left++];
    while (right < end)
        *to++ = from[right++];
}

void sort_places(order_stage *order, uint32_t first, uint32_t end)
{
    const size_t count = end - first;
    uint16_t *from = order->places + first, *to = order->sort_room;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t i = 0; i < count; i += 2 * width)
            merge_halves(order->sort_values, from + i, to + i, MIN(width, count - i),
                         MIN(2 * width, count - i));
        uint16_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from == order->sort_room)
        copy_bytes(to, from, count * sizeof *to);
}

void sort_by_farthest(order_stage *order, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        order->sort_values[order->places[i]] = order->extents[order->places[i]].farthest;
    sort_places(order, first, end);
}
