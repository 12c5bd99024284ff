/*
 * Chooses the pool that a task fills. The shared pool is the usual one. The private pool serves the
 * bands strategy, and tiles that found the shared one full: that is how a full pool costs time and
 * never a pixel.
 */
#include "fill.h"

/* Beyond this, another cluster might not fit even a single tile. */
#define PRIVATE_PACKETS_TO_USE (PRIVATE_PACKETS - MOST_PACKETS_PER_CLUSTER)

void bin_clusters(bin_stage *bin, bin_pool *shared, uint32_t first, uint32_t end)
{
    /* Packets that the last call claimed and did not use serve this one. */
    if (bin->binner.pool != shared)
        binner_begin(&bin->binner, shared);
    bin->binner.counts = (bin_counts){0};
    binner_fill(&bin->binner, bin->cluster, first, end, UINT32_MAX);
    add_bin_counts(bin->counts, bin->binner.counts);
}

static uint32_t fill_private_pool(bin_stage *bin, box tiles, uint32_t first)
{
    empty_pool(&bin->private_pool, tiles);
    binner_begin(&bin->binner, &bin->private_pool);
    return binner_fill(&bin->binner, bin->cluster, first, bin->context.plan->cluster_count,
                       PRIVATE_PACKETS_TO_USE);
}

/* After an overflow, these triangles have been counted once already. */
static void count_private_pool(bin_stage *bin)
{
    if (bin->context.plan->frame->settings.strategy == TSR_STRATEGY_BANDS)
        add_bin_counts(bin->counts, bin->binner.counts);
}

const bin_pool *bin_privately(bin_stage *bin, box tiles)
{
    if (fill_private_pool(bin, tiles, 0) < bin->context.plan->cluster_count ||
        bin->binner.overflowed)
        return NULL;
    count_private_pool(bin);
    return &bin->private_pool;
}

uint32_t bin_next_part(bin_stage *bin, uint32_t first, bool counted)
{
    const tile_area *tile = bin->context.tile;
    const uint32_t end =
        fill_private_pool(bin, (box){tile->column, tile->row, tile->column, tile->row}, first);
    if (counted)
        count_private_pool(bin);
    return end;
}
