#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base.h"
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

static size_t process_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

size_t platform_memory_free(void)
{
    /* The system will evict its caches, and other programs, to find it. */
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t allowed = MIN(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA));
    return MIN(installed, allowed);
}
