#include "smp.h"

#include "boost.h"
#include "clock.h"
#include "core/report.h"
#include "idt.h"
#include "lapic.h"
#include "machine.h"
#include "mtrr.h"
#include "paging.h"
#include "pure/topology.h"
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
    cpu_state *seat; /* These three are written before the state leaves CALLED. */
    cpu_kind kind;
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

void (*smp_before_work)(uint32_t cpu), (*smp_on_own_cpu)(uint32_t cpu);

static candidate candidates[PLATFORM_MAX_CPUS - 1];
static uint32_t candidate_count;
static cpu_place places[PLATFORM_MAX_CPUS]; /* The boot CPU, then those that have joined. */
static uint32_t joined;
static uint64_t required_features;
static void (*_Atomic worker_entry)(uint32_t cpu); /* Set once all have their numbers. */

uint32_t smp_init(const acpi_info *acpi)
{
    this_cpu()->apic_id = lapic_id();
    places[0] = (cpu_place){lapic_id(), cpu_core_kind()};

    /* The boot CPU need not be listed first, and an INIT sent to it would reset the machine. */
    for (uint32_t i = 0; i < acpi->cpu_count && candidate_count < PLATFORM_MAX_CPUS - 1; i++) {
        if (acpi->apic_ids[i] != this_cpu()->apic_id)
            places[++candidate_count].apic_id = acpi->apic_ids[i];
    }
    topology_rank(places, 1 + candidate_count, cpu_thread_bits());
    for (uint32_t i = 0; i < candidate_count; i++)
        candidates[i].apic_id = places[1 + i].apic_id;
    return 1 + candidate_count;
}

static candidate *candidate_with(uint32_t apic_id)
{
    for (candidate *entry = candidates; entry < candidates + candidate_count; entry++)
        if (entry->apic_id == apic_id)
            return entry;
    return NULL;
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

    candidate *entry = candidate_with(self->apic_id);
    if (!entry)
        return;
    entry->seat = self;
    entry->kind = cpu_core_kind();
    entry->arrival_tick = rdtsc();

    /* The program chooses an instruction set on the boot CPU, and runs it on all. */
    bool fit = (cpu_vector_features() & required_features) == required_features;
    if (!settle(entry, fit ? JOINED : UNFIT) || !fit)
        return;
    while (!worker_entry)
        platform_halt();
    if (self->number == 0) /* Better ones were chosen. */
        return;
    boost_adopt();
    if (smp_on_own_cpu)
        smp_on_own_cpu(self->number);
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
        seat->stack_top = (const char *)seat;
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

/* Notes a CPU that joined, or says why it is left out. */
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
    places[++joined] = (cpu_place){entry->apic_id, entry->kind};
}

static void gather(uint32_t wanted)
{
    uint64_t page = paging_place_startup_code(trampoline_start, trampoline_end - trampoline_start);
    if (!page) {
        notice("no memory below 640 KiB is free to start other CPUs from, so only one runs");
        return;
    }
    prepare_seats(MIN(wanted + SPARE_SEATS, candidate_count));
    if (smp_seat_count < wanted) {
        notice("there is memory for only %u of %u CPUs", 1 + smp_seat_count, 1 + wanted);
        wanted = smp_seat_count;
    }
    required_features = cpu_vector_features();
    mtrr_save();

    /* All that are wanted start at once. Further rounds replace those that fail. */
    for (uint32_t next = 0; next < candidate_count && joined < wanted;) {
        uint32_t count = MIN(wanted - joined, candidate_count - next);
        uint64_t call_tick = rdtsc();
        call_group(&candidates[next], count, page);
        while (count-- > 0)
            admit(&candidates[next++], call_tick);
    }
}

static uint64_t apic_id_of(uint32_t number)
{
    return places[number].apic_id;
}

static void report_cpus(uint32_t count)
{
    char kinds[PLATFORM_MAX_CPUS + 1] = {0};
    for (uint32_t number = 0; number < count; number++)
        kinds[number] = places[number].kind == CPU_PLAIN ? '-' : places[number].kind;
    report line;
    report_begin(&line, "cpus");
    report_integers(&line, "apic_ids", apic_id_of, count);
    report_text(&line, "kinds", kinds);
    report_end(&line);
}

uint32_t platform_start_cpus(uint32_t limit, void (*worker)(uint32_t cpu))
{
    /* Only a core itself knows which kind it is, so in a hybrid processor all are asked. */
    bool hybrid = places[0].kind != CPU_PLAIN;
    if (limit > 1 && candidate_count > 0)
        gather(hybrid ? candidate_count : MIN(limit - 1, candidate_count));
    topology_rank(places, 1 + joined, cpu_thread_bits());

    uint32_t running = CLAMP(limit, 1, 1 + joined);
    for (uint32_t number = 0; number < running; number++) {
        cpu_state *seat = number ? candidate_with(places[number].apic_id)->seat : this_cpu();
        seat->number = number;
        cpus[number] = seat;
        machine.cpu_kinds[number] = places[number].kind;
        if (number > 0 && smp_before_work)
            smp_before_work(number);
    }
    report_cpus(running);

    worker_entry = worker;
    for (uint32_t number = 1; number < running; number++)
        platform_wake(number);
    return running;
}
