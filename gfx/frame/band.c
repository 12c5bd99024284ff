/*
 * Draws a row of tiles straight from the geometry. This is the bands strategy, and also the answer
 * to a full pool. The task goes through all the draws and bins what reaches its row in its private
 * pool. If that fills too it halves the row, down to a single tile, through which any amount of
 * geometry can stream.
 */
#include "band.h"

#include "../pass/trace.h"
#include "tile.h"

static const bin_pool *bin_band(task_state *task, box tiles)
{
    const tsr_frame *frame = task->plan->frame;
    const uint64_t start = read_clock(frame);
    const bin_pool *pool = bin_privately(task->bin, tiles);
    trace(task->plan, (tsr_event){TSR_STAGE_GEOMETRY, .start = start, .end = read_clock(frame)},
          EMPTY_BOX);
    return pool;
}

static void draw_binned(task_state *task, const bin_pool *pool, bool overflowed)
{
    const box tiles = pool->tiles;
    const int32_t row = tiles.top;
    for (int32_t column = tiles.left, end; column <= tiles.right; column = end) {
        for (end = column; end <= tiles.right && !state_at(pool, end, row).packets;)
            end++;
        if (end > column)
            clear_tiles(task, (box){column, row, end - 1, row});
        else
            draw_tile(task, pool, end++, row, overflowed);
    }
}

void draw_band(task_state *task, box tiles, bool overflowed)
{
    int32_t width = box_width(tiles);
    for (box part = tiles; part.left <= tiles.right;) {
        part.right = MIN(part.left + width - 1, tiles.right);
        const bin_pool *pool = bin_band(task, part);
        if (pool) {
            draw_binned(task, pool, overflowed);
            width = 2 * box_width(part); /* That part fitted, so try twice its width next. */
        } else if (box_width(part) == 1) {
            draw_tile(task, NULL, part.left, part.top, overflowed);
        } else {
            width = box_width(part) / 2;
            continue;
        }
        part.left = part.right + 1;
    }
}
