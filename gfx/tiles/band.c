/*
 * Drawing a row of tiles with no shared bins: the bands strategy, and the answer to a full pool.
 * The task walks all the draws and lists what reaches its row. If that list fills too, it halves
 * the row, down to a single tile, through which any amount of geometry can stream.
 */
#include "tile.h"

static bool list_geometry(tile_state *tile, box tiles)
{
    const pass_plan *plan = tile->plan;
    const uint64_t start = read_clock(plan->frame);
    empty_pool(&tile->own_pool, tiles);
    begin_binning(&tile->binner, &tile->own_pool);
    bool fits = bin_clusters(&tile->binner, &tile->cluster, 0, plan->cluster_count) ==
                    plan->cluster_count &&
                !tile->binner.overflowed;
    trace(plan,
          (tsr_event){.stage = TSR_STAGE_GEOMETRY, .start = start, .end = read_clock(plan->frame)},
          NO_PIXELS);
    return fits;
}

static void draw_listed(tile_state *tile, box tiles, bool overflowed)
{
    const bin_pool *pool = &tile->own_pool;
    const int32_t row = tiles.top;
    count_unbinned(tile);
    for (int32_t column = tiles.left, end; column <= tiles.right; column = end) {
        for (end = column; end <= tiles.right && load_of(bin_at(pool, end, row)) == 0;)
            end++;
        if (end > column)
            clear_tiles(tile, (box){column, row, end - 1, row});
        else
            draw_tile(tile, pool, end++, row, overflowed);
    }
}

void draw_row_unbinned(tile_state *tile, box tiles, bool overflowed)
{
    int32_t width = box_width(tiles);
    for (box part = tiles; part.left <= tiles.right;) {
        part.right = MIN(part.left + width - 1, tiles.right);
        if (list_geometry(tile, part)) {
            draw_listed(tile, part, overflowed);
            width = 2 * box_width(part); /* The crowd may be behind us. */
        } else if (box_width(part) == 1) {
            draw_tile(tile, NULL, part.left, part.top, overflowed);
        } else {
            width = box_width(part) / 2;
            continue;
        }
        part.left = part.right + 1;
    }
}
