/*
 * The batch: all that a program has drawn or cleared and that the renderer has not seen yet. It is
 * mostly a whole frame. It is flushed earlier only when it is full or its pixels are asked for.
 */
#ifndef GL_BATCH_BATCH_H
#define GL_BATCH_BATCH_H

#include "../state/context.h"

enum {
    COLOR_BUFFER = 1,
    DEPTH_BUFFER = 2,
    STENCIL_BUFFER = 4
};

/* The draws that can be added after tgl_make_room. */
#define ROOM_FOR_DRAWS 64

bool tgl_create_batch(void);
void tgl_destroy_batch(void);

/* After a flush: goes on in another surface. False: there is no memory, and nothing has changed. */
bool tgl_set_surface(const tsr_surface *surface);

/* Comes before anything is put in the batch. It may draw, and end the batch's memory and style. */
void tgl_make_room(void);

/* Memory that lasts until the next flush. NULL: there is none. */
void *tgl_batch_memory(size_t size);

/* Notes that the batch points into it. */
void tgl_use_shared(tgl_shared *shared);

/* Releases it as soon as the batch is done with it. It may be NULL. */
void tgl_retire(tgl_shared *shared);

/* The draw is copied. `buffers` are those that it tests or changes. */
void tgl_add_draw(const tsr_draw *draw, tsr_rect viewport, uint32_t buffers);

/* Clears all the bits of some buffers within the scissor. Depth becomes 1. */
void tgl_add_clear(uint32_t buffers, uint32_t color, uint8_t stencil);

/* Afterward the surface is up to date. */
void tgl_flush(void);

/* Brings an area of one buffer up to date, so that it can be read or written directly. */
void tgl_flush_for(uint32_t buffer, tsr_rect area);

float *tgl_depths(void);
uint8_t *tgl_stencils(void);

/* The renderer's totals since the last call. */
tsr_stats tgl_take_stats(void);

#endif
