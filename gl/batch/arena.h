/* Memory that is handed out in order and taken back all at once. Its blocks are used again. */
#ifndef GL_BATCH_ARENA_H
#define GL_BATCH_ARENA_H

#include "../state/context.h"

typedef struct tgl_arena {
    struct tgl_block *first, *current;
    size_t used;  /* Of the current block. */
    size_t total; /* Of all the blocks up to it. */
} tgl_arena;

void *tgl_arena_take(tgl_arena *arena, size_t size);
void tgl_arena_reset(tgl_arena *arena);
void tgl_arena_destroy(tgl_arena *arena);

#endif
