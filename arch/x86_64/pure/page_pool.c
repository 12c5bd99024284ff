#include "page_pool.h"

#include "arch/x86_64/bytes.h"

/* It lies in the run's own first page. */
typedef struct free_run {
    struct free_run *next;
    size_t size;
} free_run;

static char *end_of(free_run *run)
{
    return (char *)run + run->size;
}

void page_pool_give(page_pool *pool, void *start, size_t size)
{
    free_run *before = NULL, *run = start, **link = &pool->runs;
    for (; *link && *link < run; link = &before->next)
        before = *link;
    *run = (free_run){*link, size};
    *link = run;
    if (end_of(run) == (char *)run->next)
        *run = (free_run){run->next->next, run->size + run->next->size};
    if (before && end_of(before) == (char *)run)
        *before = (free_run){run->next, before->size + run->size};
}

static void *take_free(page_pool *pool, size_t size)
{
    for (free_run **link = &pool->runs; *link; link = &(*link)->next) {
        free_run *run = *link;
        if (run->size < size)
            continue;
        *link = run->next;
        if (run->size > size) {
            *link = (free_run *)((char *)run + size);
            **link = (free_run){run->next, run->size - size};
        }
        return memset(run, 0, size);
    }
    return NULL;
}

void *page_pool_take(page_pool *pool, size_t size)
{
    void *pages = take_free(pool, size);
    if (pages)
        return pages;

    /* A free run at the source's edge needs only lengthening. */
    free_run *last = pool->runs;
    while (last && last->next)
        last = last->next;
    if (last && end_of(last) == pool->source(0) && (pages = pool->source(size - last->size))) {
        page_pool_give(pool, pages, size - last->size);
        pages = take_free(pool, size);
    }
    return pages ? pages : pool->source(size);
}
