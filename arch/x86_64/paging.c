#include "paging.h"

#include "x86.h"

#include <stdatomic.h>

#define MIB (1ull << 20)
#define HEAP_BASE (1ull << 40)
#define WINDOWS_BASE (2ull << 40)

/* More than any scene can use. The pool has tables for these, 1,024 stacks and the windows. */
#define HEAP_LARGE_LIMIT (16384 * MIB)
#define HEAP_SMALL_LIMIT (64 * MIB)
#define PAGE_TABLE_COUNT 160

/* A start-up IPI cannot name a page from 0xa0000 up, and firmware scribbles on the lowest ones. */
#define LOWEST_USED 0x10000
#define STARTUP_LIMIT 0xa0000

#define DEVICE_ALIGNMENT 0x10000

/* trampoline.S loads it by name, in 32 bits. */
_Alignas(PAGE_SIZE) page_table kernel_page_tables[PAGE_TABLE_COUNT];

static page_tables tables;
static memory_map free_ram;
static uint64_t constant_flags, data_flags;
static uint64_t next_window = WINDOWS_BASE;
static uint64_t heap_size;
static _Atomic uint64_t heap_used;
static uint64_t startup_page;

static bool map(uint64_t virtual, uint64_t physical, uint64_t size, uint64_t flags)
{
    uint64_t offset = physical % PAGE_SIZE;
    bool mapped = page_tables_map(&tables, virtual - offset, physical - offset,
                                  align_up(offset + size, PAGE_SIZE), flags);
    write_cr3(read_cr3()); /* Flushes the TLB. */
    return mapped;
}

static void map_image_part(const char *start, const char *end, uint64_t flags)
{
    map((uintptr_t)start, (uintptr_t)start, end - start, flags);
}

/* What the loader calls available includes everything that it loaded. */
static void find_free_memory(const boot_info *boot)
{
    free_ram = boot->ram;
    memory_map_remove(&free_ram, 0, LOWEST_USED);
    memory_map_remove(&free_ram, (uintptr_t)image_start, image_end - image_start);
    memory_map_remove(&free_ram, boot->screen.address,
                      (uint64_t)boot->screen.pitch * boot->screen.height);

    /* A module can fill low memory, so this page is chosen first, and the module gives way. */
    startup_page = memory_map_take(&free_ram, PAGE_SIZE, PAGE_SIZE,
                                   (memory_range){LOWEST_USED, STARTUP_LIMIT});
    memory_map_remove(&free_ram, boot->module.start, boot->module.end - boot->module.start);
}

void paging_init(const boot_info *boot)
{
    tables = (page_tables){
        .pool = kernel_page_tables,
        .pool_address = (uintptr_t)kernel_page_tables,
        .capacity = PAGE_TABLE_COUNT,
    };
    constant_flags = PAGE_PRESENT | (rdmsr(IA32_EFER) & EFER_NXE ? PAGE_NO_EXECUTE : 0);
    data_flags = constant_flags | PAGE_WRITABLE;

    map_image_part(image_start, image_rodata, PAGE_PRESENT);
    map_image_part(image_rodata, image_data, constant_flags);
    map_image_part(image_data, image_end, data_flags);
    paging_make_guard(boot_stack_guard);
    find_free_memory(boot);
    write_cr3(tables.pool_address);
}

void *paging_take_for_devices(size_t size)
{
    uint64_t start =
        memory_map_take(&free_ram, size, DEVICE_ALIGNMENT, (memory_range){MIB, 1024 * MIB});
    return start && map(start, start, size, data_flags) ? memset((void *)start, 0, size) : NULL;
}

static bool map_program_bss(void)
{
    size_t size = program_bss_end - program_bss_start;
    if (size == 0)
        return true;
    uint64_t alignment = size < LARGE_PAGE_SIZE ? PAGE_SIZE : LARGE_PAGE_SIZE;
    uint64_t start =
        memory_map_take(&free_ram, size, alignment, (memory_range){MIB, PHYSICAL_LIMIT});
    return start && map((uintptr_t)program_bss_start, start, size, data_flags) &&
           memset(program_bss_start, 0, size);
}

bool paging_build_heap(void)
{
    if (!map_program_bss())
        return false;
    heap_size = page_tables_gather(&tables, HEAP_BASE, &free_ram, HEAP_LARGE_LIMIT,
                                   HEAP_SMALL_LIMIT, data_flags);
    return true;
}

static void *map_window(uint64_t physical, size_t size, uint64_t flags)
{
    uint64_t limit = 1ull << (cpuid(CPUID_ADDRESS_SIZES).eax & 0xff);
    if (physical >= limit || size > limit - physical)
        return NULL;

    /* Large pages need both addresses to be alike within 2 MiB. */
    uint64_t alignment = size >= LARGE_PAGE_SIZE ? LARGE_PAGE_SIZE : PAGE_SIZE;
    uint64_t window = align_up(next_window, alignment) + physical % alignment;
    next_window = window + size;
    return map(window, physical, size, flags) ? (void *)window : NULL;
}

const void *paging_map_constant(uint64_t physical, size_t size)
{
    return map_window(physical, size, constant_flags);
}

void *paging_map_device(uint64_t physical, size_t size)
{
    return map_window(physical, size, data_flags | PAGE_UNCACHED);
}

void *paging_map_screen(uint64_t physical, size_t size)
{
    return map_window(physical, size, data_flags | PAGE_UNCACHED_MINUS);
}

void paging_combine_writes(const void *window, uint64_t physical, size_t size)
{
    map((uintptr_t)window, physical, size, data_flags | PAGE_WRITE_COMBINING);
}

const void *paging_map_module(memory_range module)
{
    size_t size = module.end - module.start;
    const void *bytes = paging_map_constant(module.start, size);
    if (!bytes || module.end <= startup_page || module.start >= startup_page + PAGE_SIZE)
        return bytes;
    void *copy = platform_allocate(size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

uint64_t paging_place_startup_code(const void *code, size_t size)
{
    if (!startup_page || !map(startup_page, startup_page, PAGE_SIZE, data_flags))
        return 0;
    memcpy((void *)startup_page, code, size);
    map(startup_page, startup_page, PAGE_SIZE, PAGE_PRESENT);
    return startup_page;
}

bool paging_make_guard(const void *page)
{
    return map((uintptr_t)page, 0, PAGE_SIZE, 0);
}

void *platform_allocate(size_t size)
{
    uint64_t used = heap_used;
    do {
        if (size > heap_size - used)
            return NULL;
    } while (!atomic_compare_exchange_weak(&heap_used, &used, used + align_up(size, PAGE_SIZE)));
    return memset((void *)(HEAP_BASE + used), 0, size);
}

size_t platform_memory_free(void)
{
    return heap_size - heap_used;
}
