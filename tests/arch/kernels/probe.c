/*
 * A kernel that checks, on every CPU, what no picture would show. Its `probe` report follows if
 * all is well, and an `error` if not.
 */
#include "arch/x86_64/clock.h"
#include "arch/x86_64/pure/page_tables.h"
#include "arch/x86_64/x86.h"
#include "core/fail.h"
#include "core/report.h"

#include <stdatomic.h>

enum {
    IA32_MTRR_PHYSBASE7 = 0x20e,
    PAT_ENTRY_WC = 1,
    RELAY_ROUNDS = 500
};

#define MTRR_MARK 0x12345006 /* With no valid mask beside it, it has no effect. */

#define CHECK(condition) \
    ((condition) ? (void)0 : fail("CPU %u: %s is false", platform_current_cpu(), #condition))

static uint64_t boot_cr4;
static atomic_uint cpu_count, baton;
static uint64_t latest_time; /* Belongs to the CPU with the baton. */

static void check_registers(uint32_t cpu)
{
    CHECK(platform_current_cpu() == cpu);
    CHECK((rdmsr(IA32_PAT) >> 8 & 0xff) == PAT_ENTRY_WC);
    CHECK(rdmsr(IA32_MTRR_PHYSBASE7) == MTRR_MARK);
    CHECK(read_cr4() == boot_cr4);
    CHECK((read_cr0() & (CR0_CD | CR0_WP)) == CR0_WP);
}

/* Each CPU halts until the one before wakes it, so one lost wake-up stops them all. */
static void run_relay(uint32_t cpu)
{
    for (uint32_t round = 0; round < RELAY_ROUNDS; round++) {
        while (cpu_count == 0 || baton != round * cpu_count + cpu)
            platform_halt();
        uint64_t now = platform_nanoseconds();
        CHECK(now >= latest_time);
        latest_time = now;
        baton++;
        platform_wake((cpu + 1) % cpu_count);
    }
}

static void work(uint32_t cpu)
{
    check_registers(cpu);
    run_relay(cpu);
    for (;;)
        platform_halt();
}

/* The entry that the CPU uses for `address`. The tables lie in the kernel, mapped one to one. */
static uint64_t page_entry(const void *address)
{
    uint64_t entry = read_cr3();
    for (int level = 39; level >= 12 && !(entry & PAGE_LARGE); level -= 9) {
        const page_table *table = (const page_table *)(entry & PAGE_ADDRESS);
        entry = table->entries[((uintptr_t)address >> level) % PAGE_TABLE_ENTRIES];
    }
    return entry;
}

static void check_screen_caching(void)
{
    const tsr_surface *screen = &platform_describe()->screen;
    const void *corner = tsr_surface_at(screen, screen->width - 1, screen->height - 1);
    CHECK((page_entry(corner) & PAGE_UNCACHED) == PAGE_UNCACHED_MINUS);
    platform_prepare_screen(true);
    CHECK((page_entry(screen->pixels) & PAGE_UNCACHED) == PAGE_WRITE_COMBINING);
    CHECK((page_entry(corner) & PAGE_UNCACHED) == PAGE_WRITE_COMBINING);
}

/* All that is left comes as one block, and no page of it is another's or in use. */
static size_t check_heap(void)
{
    size_t size = platform_memory_free(), step = PAGE_SIZE / sizeof(size_t);
    CHECK(platform_allocate(size + 1) == NULL && platform_allocate(SIZE_MAX) == NULL);
    volatile size_t *words = platform_allocate(size);
    CHECK(words && (uintptr_t)words % PAGE_SIZE == 0 && platform_memory_free() == 0);
    for (size_t i = 0; i < size / sizeof(size_t); i += step) {
        CHECK(words[i] == 0);
        words[i] = ~i;
    }
    for (size_t i = 0; i < size / sizeof(size_t); i += step)
        CHECK(words[i] == ~i);
    return size;
}

void program_main(const char *command_line)
{
    (void)command_line;
    const platform_machine *machine = platform_describe();
    check_screen_caching();
    wrmsr(IA32_MTRR_PHYSBASE7, MTRR_MARK);
    boot_cr4 = read_cr4();

    size_t before = platform_memory_free();
    cpu_count = platform_start_cpus(PLATFORM_MAX_CPUS, work);
    size_t stacks = before - platform_memory_free();
    size_t heap = check_heap();
    check_registers(0);
    run_relay(0);
    while (baton != RELAY_ROUNDS * cpu_count)
        platform_halt();

    report line;
    report_begin(&line, "probe");
    report_integer(&line, "cpus", cpu_count);
    report_integer(&line, "stack_bytes", stacks);
    report_integer(&line, "heap_bytes", heap);
    report_integer(&line, "model_crc", tsr_crc32(0, machine->model, machine->model_size));
    report_end(&line);
    platform_finish(EXIT_HOLD, NULL);
}
