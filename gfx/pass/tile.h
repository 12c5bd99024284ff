/*
 * Where a task is drawing, and the little else that its stages have in common. Each stage is given
 * these when a pass begins. Everything else that a stage uses is its own, or an argument.
 */
#ifndef GFX_PASS_TILE_H
#define GFX_PASS_TILE_H

#include "../base/prefetch.h"
#include "grid.h"
#include "plan.h"

/* frame/ moves it from tile to tile. The stages only read it. */
typedef struct tile_area {
    int32_t column, row;
    int32_t cell_x, cell_y; /* The first pixel of the cell that it lies in. */
    box pixels;             /* Counted from there. */
    uint32_t regions;       /* That hold those pixels. */
    uint32_t block_count;
    uint16_t blocks[TSR_CELL_BLOCKS]; /* Of those regions. No others are in use. */
} tile_area;

typedef struct stage_context {
    const pass_plan *plan;
    const tile_area *tile;
    row_prefetcher *prefetcher; /* For long loops to nudge along. */
    tsr_stats *stats;           /* The task's own, to add to. */
} stage_context;

/* `tile` is zeroed, or holds the previous tile, whose list of blocks mostly serves again. */
static inline void move_to_tile(tile_area *tile, const pass_plan *plan, int32_t column, int32_t row)
{
    const box pixels = pixels_of_tiles(plan, (box){column, row, column, row});
    tile->column = column;
    tile->row = row;
    tile->cell_x = pixels.left & -TSR_CELL_SIZE;
    tile->cell_y = pixels.top & -TSR_CELL_SIZE;
    tile->pixels = (box){pixels.left - tile->cell_x, pixels.top - tile->cell_y,
                         pixels.right - tile->cell_x, pixels.bottom - tile->cell_y};
    const uint32_t regions = regions_of(pixels);
    if (regions != tile->regions)
        tile->block_count = list_blocks(regions, tile->blocks);
    tile->regions = regions;
}

#endif
