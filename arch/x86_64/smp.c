#include "smp.h"

#include "clock.h"
#include "idt.h"
#include "lapic.h"
#include "machine.h"
#include "mtrr.h"
#include "paging.h"
#include "x86.h"

#define STACK_SIZE ((size_t)64 * 1024)

/* How long after the latest arrival the missing CPUs are given up. A busy host can be this slow. */
#define PATIENCE (2 * SECOND)

/* A CPU that comes too late uses up a seat that its replacement needs. */
#define SPARE_SEATS 4

/*
 * A CPU that the MADT lists. One compare-and-swap settles its fate: its own from CALLED to JOINED
 * or UNFIT, or the boot CPU's from CALLED to ABSENT.
 */
typedef struct candidate {
    uint32_t apic_id;
    atomic_int state;
    cpu_state *seat;       /* These two are written before the state leaves CALLED. */
    uint64_t arrival_tick; /* By its own counter. */
} candidate;

enum {
    LISTED,
    CALLED,
    JOINED,
    UNFIT,
    ABSENT
};

extern const char trampoline_start[], trampoline_end[];

/* trampoline.S hands these out, in order of arrival. */
cpu_state *smp_seats[PLATFORM_MAX_CPUS];
uint32_t smp_seat_count;
atomic_uint smp_next_seat;

static candidate candidates[PLATFORM_MAX_CPUS - 1];
static uint32_t candidate_count;
static uint32_t running = 1;
static uint64_t required_features;
static void (*_Atomic worker_entry)(uint32_t cpu); /* Set once all have their numbers. */

uint32_t smp_init(const acpi_info *acpi)
{
    uint32_t highest_id = 0;
    for (uint32_t i = 0; i < acpi->cpu_count; i++)
        highest_id = acpi->apic_ids[i] > highest_id ? acpi->apic_ids[i] : highest_id;
    lapic_init(highest_id);
    this_cpu()->apic_id = lapic_id();

    /* The boot CPU need not be listed first, and an INIT sent to it would reset the machine. */
    for (uint32_t i = 0; i < acpi->cpu_count && candidate_count < PLATFORM_MAX_CPUS - 1; i++) {
        if (acpi->apic_ids[i] != this_cpu()->apic_id)
            candidates[candidate_count++].apic_id = acpi->apic_ids[i];
    }
    return 1 + candidate_count;
}

static bool settle(candidate *entry, int fate)
{
    int expected = CALLED;
    return atomic_compare_exchange_strong(&entry->state, &expected, fate);
}

void smp_arrive(cpu_state *self)
{
    idt_load();
    cpu_init(self);
    mtrr_adopt();
    lapic_enable();
    self->apic_id = lapic_id();

    candidate *entry = candidates, *end = candidates + candidate_count;
    while (entry < end && entry->apic_id != self->apic_id)
        entry++;
    if (entry == end)
        return;
    entry->seat = self;
    entry->arrival_tick = rdtsc();

    /* The program chooses an instruction set on the boot CPU, and runs it on all. */
    bool fit = (cpu_vector_features() & required_features) == required_features;
    if (!settle(entry, fit ? JOINED : UNFIT) || !fit)
        return;
    while (!worker_entry)
        platform_halt();
    enable_interrupts();
    worker_entry(self->number);
}

/* A seat is a guard page, a stack and a `cpu_state`. Short of memory, there are fewer. */
static void prepare_seats(uint32_t wanted)
{
    while (smp_seat_count < wanted) {
        char *guard = platform_allocate(PAGE_SIZE + STACK_SIZE + sizeof(cpu_state));
        if (!guard || !paging_make_guard(guard))
            return;
        cpu_state *seat = (cpu_state *)(guard + PAGE_SIZE + STACK_SIZE);
        seat->stack_guard = guard;
        smp_seats[smp_seat_count++] = seat;
    }
}

static void signal_called(candidate *group, uint32_t count, uint32_t command, uint64_t pause)
{
    for (uint32_t i = 0; i < count; i++) {
        if (group[i].state == CALLED)
            lapic_send(group[i].apic_id, command);
    }
    clock_delay(pause);
}

static uint32_t count_called(const candidate *group, uint32_t count)
{
    uint32_t called = 0;
    for (uint32_t i = 0; i < count; i++)
        called += group[i].state == CALLED;
    return called;
}

/* INIT, SIPI, SIPI: to each by name, as a broadcast could wake CPUs that the MADT leaves out. */
static void call_group(candidate *group, uint32_t count, uint64_t startup_page)
{
    for (uint32_t i = 0; i < count; i++) {
        if (lapic_can_reach(group[i].apic_id))
            group[i].state = CALLED;
    }
    signal_called(group, count, IPI_INIT, 10 * MILLISECOND);
    signal_called(group, count, IPI_INIT_DEASSERT, 0);
    for (int attempt = 0; attempt < 2; attempt++)
        signal_called(group, count, IPI_STARTUP | startup_page / PAGE_SIZE, 300 * MICROSECOND);

    /* It sleeps between looks, so that a host with few cores can run the newcomers. */
    uint64_t deadline = 0;
    for (uint32_t missing, before = UINT32_MAX; (missing = count_called(group, count)) > 0;) {
        uint64_t now = platform_nanoseconds();
        if (missing < before)
            deadline = now + PATIENCE;
        else if (now >= deadline)
            break;
        before = missing;
        platform_idle_until(now + MILLISECOND);
    }
    for (uint32_t i = 0; i < count; i++)
        settle(&group[i], ABSENT);
}

/* Gives a CPU that joined the next number, or says why it is left out. */
static void admit(const candidate *entry, uint64_t call_tick)
{
    if (entry->state != JOINED) {
        notice("the CPU with APIC id %u %s and is left out", entry->apic_id,
               entry->state == UNFIT    ? "lacks the boot CPU's instruction sets"
               : entry->state == ABSENT ? "did not start"
                                        : "cannot be reached by this APIC");
        return;
    }
    /* It arrived between the call and now. If its counter says otherwise, that is out of step. */
    uint64_t now = rdtsc();
    if (entry->arrival_tick < call_tick || entry->arrival_tick > now)
        entry->seat->tick_offset = call_tick + (now - call_tick) / 2 - entry->arrival_tick;
    entry->seat->number = running;
    cpus[running++] = entry->seat;
}

uint32_t platform_start_cpus(uint32_t limit, void (*worker)(uint32_t cpu))
{
    if (limit <= 1 || candidate_count == 0)
        return 1;
    uint32_t wanted = limit - 1 < candidate_count ? limit - 1 : candidate_count;
    uint64_t page = paging_place_startup_code(trampoline_start, trampoline_end - trampoline_start);
    if (!page) {
        notice("no memory below 640 KiB is free to start other CPUs from, so only one runs");
        return 1;
    }
    prepare_seats(wanted + SPARE_SEATS < candidate_count ? wanted + SPARE_SEATS : candidate_count);
    if (smp_seat_count < wanted) {
        notice("there is memory for only %u of %u CPUs", 1 + smp_seat_count, 1 + wanted);
        wanted = smp_seat_count;
    }
    required_features = cpu_vector_features();
    mtrr_save();

    /* All that are wanted start at once. Further rounds replace those that fail. */
    for (uint32_t next = 0; next < candidate_count && running - 1 < wanted;) {
        uint32_t count = wanted - (running - 1);
        if (count > candidate_count - next)
            count = candidate_count - next;
        uint64_t call_tick = rdtsc();
        call_group(&candidates[next], count, page);
        while (count-- > 0)
            admit(&candidates[next++], call_tick);
    }

    worker_entry = worker;
    for (uint32_t number = 1; number < running; number++)
        platform_wake(number);
    return running;
}
