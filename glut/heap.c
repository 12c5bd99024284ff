#include "glut/heap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "glut/trouble.h"

#define PAGE 4096
#define LARGE_PAGE (2 << 20)

/* A tile touches 64 rows, each of which would lie on a small page of its own. */
void *heap_try(size_t size)
{
    if (size < LARGE_PAGE)
        return malloc(size);
    void *block;
    if (posix_memalign(&block, PAGE, size) != 0)
        return NULL;
    (void)madvise(block, size, MADV_HUGEPAGE);
    return block;
}

void *heap_take(size_t size, const char *what)
{
    void *block = heap_try(size);
    if (!block)
        trouble_fail("not enough memory: %s needs %.1f MiB", what, (double)size / (1 << 20));
    return memset(block, 0, size);
}
