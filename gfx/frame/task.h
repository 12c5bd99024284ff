/*
 * One task's slot: a state for each stage, and what they have in common. A slot belongs to a task's
 * number and not to a CPU, so the caller may run tasks wherever it likes.
 */
#ifndef GFX_FRAME_TASK_H
#define GFX_FRAME_TASK_H

#include "../bin/bin.h"
#include "../merge/merge.h"
#include "../order/order.h"
#include "../raster/raster.h"
#include "../shade/shade.h"

typedef struct task_state {
    const pass_plan *plan;
    tile_area tile;
    row_prefetcher prefetcher;

    /* What the task has done in this pass. */
    tsr_stats stats;
    bin_counts counts;

    /* The stages, in order. All but the first are opaque, and lie elsewhere in the renderer. */
    cluster_cursor cluster;
    bin_stage *bin;
    order_stage *order;
    raster_stage *raster;
    shade_stage *shade;
    merge_stage *merge;
} task_state;

#endif
