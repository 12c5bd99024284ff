/*
 * One tile, through all the stages in order: find what is visible, shade, blend, store. The tile
 * has one owner and stays in that CPU's cache throughout.
 */
#include "tile.h"

#include "../pass/trace.h"
#include "blended.h"
#include "deferred.h"
#include "packets.h"
#include "runs.h"

static void load_tile(task_state *task)
{
    const tsr_pass *pass = task->plan->pass;
    raster_begin_opaque(task->raster, pass->load_depth ? merge_load_depth(task->merge) : NULL);
    if (task->plan->uses_stencil)
        raster_begin_stencil(task->raster,
                             pass->load_stencil ? merge_load_stencil(task->merge) : NULL);
}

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

    load_tile(task);
    if (plan->has_order) {
        draw_runs(task, pool);
    } else {
        send_packets(task, pool, OPAQUE_PACKETS, TO_RASTERIZE);
        charge(task, &task->stats.visibility_time, &mark);
        shade_visible(task, true);
    }
    charge(task, &task->stats.shading_time, &mark);

    if (plan->pass->stencil.values) /* Blending takes its memory. */
        merge_store_stencil(task->merge, raster_final_stencil(task->raster));
    const bin_totals totals = bin_read_totals(task->bin);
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
