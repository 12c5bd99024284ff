#include <sys/mman.h>
#include <unistd.h>

#include "core/platform.h"

void *platform_allocate(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    /* A tile touches 64 rows, each on a small page of its own. The kernel uses large pages too. */
    madvise(pages, size, MADV_HUGEPAGE);
    return pages;
}

size_t platform_memory_free(void)
{
    /* The system will evict its caches, and other programs, to find it. */
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}
