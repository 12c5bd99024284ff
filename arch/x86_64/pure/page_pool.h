/* Runs of pages that can be given back, on top of a source that takes none back. */
#ifndef ARCH_PAGE_POOL_H
#define ARCH_PAGE_POOL_H

#include <stddef.h>

typedef struct page_pool {
    void *(*source)(
        size_t size);      /* Zeroed pages or NULL. With a size of 0: where the next will be. */
    struct free_run *runs; /* In the order of their addresses. No two touch. */
} page_pool;

/* Sizes are whole pages. This gives zeroed ones, or NULL. */
void *page_pool_take(page_pool *pool, size_t size);

/* Any part of what was taken. */
void page_pool_give(page_pool *pool, void *start, size_t size);

#endif
