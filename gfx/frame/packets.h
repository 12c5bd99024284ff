/* Feeds a tile's bin to the rasterizer. */
#ifndef GFX_FRAME_PACKETS_H
#define GFX_FRAME_PACKETS_H

#include "task.h"

/* Rasterizes the current tile's packets of one kind, into whatever the rasterizer has begun. */
void rasterize_packets(task_state *task, const bin_pool *pool, packet_kind kind)
    PER_SIMD(rasterize_packets);

#endif
