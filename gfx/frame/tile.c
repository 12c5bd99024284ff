/*
 * One tile, through all the stages in order: find what is visible, shade, blend, store. The tile
 * has one owner and stays in that CPU's cache throughout.
 */
#include "tile.h"

#include "../pass/trace.h"
#include "blended.h"
#include "deferred.h"

static void store_tile(task_state *task)
{
    if (task->plan->pass->color.pixels)
        merge_store_colors(task->merge);
    if (task->plan->pass->depth.values)
        merge_store_depth(task->merge, raster_final_depth(task->raster));
}

/* Adds the time since `*mark` to a total, and moves the mark. */
static void charge(const task_state *task, uint64_t *total, uint64_t *mark)
{
    const uint64_t now = read_clock(task->plan->frame);
    *total += now - *mark;
    *mark = now;
}

void draw_tile(task_state *task, const bin_pool *pool, int32_t column, int32_t row, bool overflowed)
{
    const pass_plan *plan = task->plan;
    const box tiles = {column, row, column, row};
    const uint64_t start = read_clock(plan->frame);
    uint64_t mark = start;
    move_to_tile(&task->tile, plan, column, row);
    task->prefetcher.drawn = merge_target_rows(plan, tiles);

    const bin_totals totals = find_visible(task, pool);
    charge(task, &task->stats.visibility_time, &mark);

    shade_visible(task);
    charge(task, &task->stats.shading_time, &mark);

    if (totals.blended_triangles && needs_ids(plan)) {
        draw_blended(task, pool, totals);
        charge(task, &task->stats.blend_time, &mark);
    }

    store_tile(task);
    charge(task, &task->stats.store_time, &mark);

    const tsr_event event = {TSR_STAGE_TILE, .triangles = totals.triangles,
                             .overflowed = overflowed, .start = start, .end = mark};
    trace(plan, event, pixels_of_tiles(plan, tiles));
}

void clear_tiles(task_state *task, box tiles)
{
    const uint64_t start = read_clock(task->plan->frame);
    uint64_t mark = start;
    merge_clear_tiles(task->merge, tiles);
    charge(task, &task->stats.store_time, &mark);
    trace(task->plan, (tsr_event){TSR_STAGE_CLEAR, .start = start, .end = mark},
          pixels_of_tiles(task->plan, tiles));
}
