/* Tells frame/ how much memory the binning stage needs, and readies it for a pass. */
#include "state.h"

size_t bin_stage_size(void)
{
    return sizeof(bin_stage);
}

void bin_begin_pass(bin_stage *bin, const stage_context *context, cluster_cursor *cluster,
                    bin_counts *counts)
{
    bin->context = *context;
    bin->cluster = cluster;
    bin->counts = counts;
    bin->binner.pool = NULL;
    bin->private_pool.bins = bin->private_bins;
    bin->private_pool.packets = bin->private_packets;
    bin->private_pool.links = bin->private_links;
    bin->private_pool.capacity = PRIVATE_PACKETS;
}
