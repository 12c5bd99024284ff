/*
 * A pool counts the packets that each tile wanted, even once it is full. From those counts, which
 * may be of a sample, this finds rectangles of tiles whose packets will fit, so that each can be
 * binned and drawn in turn by all the tasks. The geometry is then walked once for each poolful,
 * where bands would walk it once for every few tiles.
 */
#include "areas.h"

static uint64_t packets_in(const bin_pool *pool, box tiles)
{
    uint64_t packets = 0;
    for (int32_t row = tiles.top; row <= tiles.bottom; row++) {
        for (int32_t column = tiles.left; column <= tiles.right; column++)
            packets += state_at(pool, column, row).packets;
    }
    return packets;
}

/* The last area, while it may still grow. */
typedef struct open_area {
    box *tiles;
    uint64_t packets;
} open_area;

/* Adds a strip to the open area if both then fit, and otherwise makes it the next area. */
static bool add_strip(area_list *areas, open_area *open, const bin_pool *pool, box strip,
                      uint64_t room)
{
    const uint64_t packets = packets_in(pool, strip);
    if (open->tiles && open->packets + packets <= room) {
        open->tiles->right = strip.right;
        open->tiles->bottom = strip.bottom;
        open->packets += packets;
        return true;
    }
    if (areas->count == MOST_AREAS)
        return false;
    *open = (open_area){&areas->tiles[areas->count++], packets};
    *open->tiles = strip;
    return true;
}

bool tsr_list_areas(area_list *areas, const bin_pool *counted, uint32_t weight, uint32_t tasks)
{
    if (!suits_areas(counted, tasks))
        return false;
    const uint64_t room = (counted->capacity - tasks * PACKETS_PER_CLAIM) / weight;
    const box all = counted->tiles;
    areas->count = 0;

    open_area open = {0};
    for (int32_t row = all.top; row <= all.bottom; row++) {
        const box whole_row = {all.left, row, all.right, row};
        if (packets_in(counted, whole_row) <= room) {
            if (!add_strip(areas, &open, counted, whole_row, room))
                return false;
            continue;
        }
        /* A row that is too full is divided on its own, so that every area is a rectangle. */
        open = (open_area){0};
        for (int32_t column = all.left; column <= all.right; column++) {
            if (!add_strip(areas, &open, counted, (box){column, row, column, row}, room))
                return false;
        }
        open = (open_area){0};
    }
    return true;
}
