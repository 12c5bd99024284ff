#include "core/memory.h"

#include "core/fail.h"

#define ALIGNMENT 64
#define CHUNK_SIZE (64 * KIB) /* Small requests share one, since the platform deals in pages. */

static uint8_t *chunk;
static size_t chunk_left;
static size_t used, expected;

static void *take_pages(size_t size)
{
    void *pages = platform_allocate(size);
    if (pages)
        used += size;
    return pages;
}

void *memory_try_allocate(size_t size)
{
    if (size > CHUNK_SIZE / 4)
        return take_pages(size);

    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > chunk_left) {
        uint8_t *fresh = take_pages(CHUNK_SIZE);
        if (!fresh)
            return NULL;
        chunk = fresh;
        chunk_left = CHUNK_SIZE;
    }
    chunk_left -= size;
    return chunk + chunk_left;
}

static _Noreturn void fail_for_want_of(size_t size)
{
    double needed = ((double)used + (double)size + (double)expected) / MIB;
    double available = ((double)used + (double)platform_memory_free()) / MIB;
    fail("not enough memory: this needs at least %.1f MiB and %.1f MiB is available%s. "
         "Give the machine more, or choose a smaller size, less bin-memory or fewer cpus.",
         needed, available, needed <= available ? ", but not in one piece" : "");
}

void *memory_allocate(size_t size)
{
    void *memory = memory_try_allocate(size);
    if (!memory)
        fail_for_want_of(size);
    return memory;
}

void memory_expect(size_t size)
{
    expected = size;
}

void memory_require(size_t size)
{
    expected = 0;
    if (size > platform_memory_free())
        fail_for_want_of(size);
}

size_t memory_used(void)
{
    return used;
}
