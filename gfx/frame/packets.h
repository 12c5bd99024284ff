/* Takes triangles through the geometry stage again, to the stage that wants them. */
#ifndef GFX_FRAME_PACKETS_H
#define GFX_FRAME_PACKETS_H

#include "task.h"

typedef enum triangle_use {
    TO_RASTERIZE, /* Into whatever the rasterizer has begun. */
    TO_ORDER,
} triangle_use;

/* All that bin_next gives. */
void send_opened(task_state *task, packet_kind kind, triangle_use use) PER_SIMD(send_opened);

/* The current tile's packets of one kind. */
static inline void send_packets(task_state *task, const bin_pool *pool, packet_kind kind,
                                triangle_use use)
{
    bin_open(task->bin, pool, kind);
    send_opened(task, kind, use);
}

/* Rasterizes triangles that the ordering stage has listed. */
void send_ordered(task_state *task, const ordered_triangles *triangles) PER_SIMD(send_ordered);

#endif
