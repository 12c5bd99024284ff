#include "arena.h"

#define BLOCK_BYTES ((size_t)1 << 20)

typedef struct tgl_block {
    struct tgl_block *next;
    size_t size;
    uint8_t bytes[];
} tgl_block;

/* A block that is too small is replaced, so that the list never grows past what one batch needs. */
static bool move_to_next_block(tgl_arena *arena, size_t size)
{
    tgl_block **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->size < size) {
        size = MAX(size, BLOCK_BYTES);
        tgl_block *block = tgl_allocate(sizeof *block + size);
        if (!block)
            return false;
        *block = (tgl_block){*link ? (*link)->next : NULL, size};
        tgl_release(*link);
        *link = block;
    }
    arena->current = *link;
    arena->used = 0;
    arena->total += arena->current->size;
    return true;
}

void *tgl_arena_take(tgl_arena *arena, size_t size)
{
    size = (size + 15) / 16 * 16;
    if ((!arena->current || size > arena->current->size - arena->used) &&
        !move_to_next_block(arena, size))
        return NULL;
    arena->used += size;
    return arena->current->bytes + arena->used - size;
}

void tgl_arena_reset(tgl_arena *arena)
{
    *arena = (tgl_arena){.first = arena->first};
}

void tgl_arena_destroy(tgl_arena *arena)
{
    for (tgl_block *block = arena->first, *next; block; block = next) {
        next = block->next;
        tgl_release(block);
    }
}
