#include "clock.h"

#include "cpu.h"
#include "paging.h"
#include "x86.h"

#define GUESSED_HERTZ 3000000000ull
#define LOWEST_HERTZ 1000000ull /* Bochs counts instructions, and can be this slow. */
#define HIGHEST_HERTZ 20000000000ull
#define FEMTOSECONDS_PER_SECOND 1000000000000000ull

enum {
    RUNS = 5,
    RUNS_PER_SECOND = 250,
    RUN_TICK_LIMIT = 200000000
};

enum {
    PM_TIMER_HERTZ = 3579545,
    PM_TIMER_MASK = 0xffffff
}; /* Some have only 24 bits. */

enum {
    HPET_PERIOD = 0x04 / 4,
    HPET_CONFIGURATION = 0x10 / 4,
    HPET_MAIN_COUNTER = 0xf0 / 4
};
enum {
    HPET_ENABLE_CNF = 1,
    HPET_MAX_PERIOD = 100000000
};

enum {
    PIT_HERTZ = 1193182,
    PIT_CHANNEL_2 = 0x42,
    PIT_COMMAND = 0x43,
    NMI_STATUS_CONTROL = 0x61
};
enum {
    PIT_LATCH_2 = 0x80,
    PIT_RATE_GENERATOR_2 = 0xb4,
    PIT_GATE_2 = 1,
    SPEAKER_ENABLE = 2
};

/* Nanoseconds per tick, with 32 bits of fraction. */
static uint64_t tick_length = (SECOND << 32) / GUESSED_HERTZ;
static uint64_t first_tick;

static uint16_t pm_timer_port;
static volatile uint32_t *hpet;

/* A timer of known rate, which counts up and wraps round at `mask`. */
typedef struct timer {
    uint32_t (*read)(void);
    uint32_t mask;
    uint64_t hertz;
} timer;

/* The time-stamp counter's rate over 4 ms, or 0 if the timer stands still. */
static uint64_t measure_once(timer reference)
{
    uint32_t first = reference.read(), counted;
    uint64_t start = rdtsc(), ticks;
    do {
        counted = (reference.read() - first) & reference.mask;
        ticks = rdtsc() - start;
    } while (counted < reference.hertz / RUNS_PER_SECOND && ticks < RUN_TICK_LIMIT);
    return counted ? (uint64_t)((double)ticks * (double)reference.hertz / counted) : 0;
}

/* The median, because a hypervisor or firmware can take the CPU away during any one run. */
static uint64_t measure(timer reference)
{
    uint64_t sorted[RUNS];
    for (int run = 0; run < RUNS; run++) {
        uint64_t hertz = measure_once(reference);
        int at = run;
        for (; at > 0 && sorted[at - 1] > hertz; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = hertz;
    }
    return sorted[RUNS / 2];
}

static uint32_t read_pm_timer(void)
{
    return in32(pm_timer_port);
}

static uint64_t rate_by_pm_timer(const acpi_info *acpi)
{
    pm_timer_port = acpi->pm_timer;
    return pm_timer_port ? measure((timer){read_pm_timer, PM_TIMER_MASK, PM_TIMER_HERTZ}) : 0;
}

static uint32_t read_hpet(void)
{
    return hpet[HPET_MAIN_COUNTER];
}

static uint64_t rate_by_hpet(const acpi_info *acpi)
{
    hpet = acpi->hpet_address ? paging_map_device(acpi->hpet_address, 1024) : NULL;
    uint32_t period = hpet ? hpet[HPET_PERIOD] : 0;
    if (period == 0 || period > HPET_MAX_PERIOD)
        return 0;
    hpet[HPET_CONFIGURATION] |= HPET_ENABLE_CNF;
    return measure((timer){read_hpet, UINT32_MAX, FEMTOSECONDS_PER_SECOND / period});
}

static uint32_t read_pit(void)
{
    out8(PIT_COMMAND, PIT_LATCH_2);
    uint32_t low = in8(PIT_CHANNEL_2);
    return -(low | (uint32_t)in8(PIT_CHANNEL_2) << 8);
}

/* It reads the count. Waiting for the output pin would end at once on a machine with no PIT. */
static uint64_t rate_by_pit(const acpi_info *acpi)
{
    (void)acpi;
    out8(NMI_STATUS_CONTROL, (in8(NMI_STATUS_CONTROL) & 0x0f & ~SPEAKER_ENABLE) | PIT_GATE_2);
    out8(PIT_COMMAND, PIT_RATE_GENERATOR_2);
    out8(PIT_CHANNEL_2, 0);
    out8(PIT_CHANNEL_2, 0);
    return measure((timer){read_pit, UINT16_MAX, PIT_HERTZ});
}

/* Leaf 0x15 has a crystal's rate and a ratio. Where the rate is blank, 0x16 has megahertz. */
static uint64_t rate_by_cpuid(const acpi_info *acpi)
{
    (void)acpi;
    cpuid_result crystal = cpuid(0x15);
    if (crystal.eax && crystal.ebx && crystal.ecx)
        return (uint64_t)crystal.ecx * crystal.ebx / crystal.eax;
    return (cpuid(0x16).eax & 0xffff) * 1000000ull;
}

static clock_rate find_rate(const acpi_info *acpi)
{
    static const struct {
        const char *name;
        uint64_t (*rate)(const acpi_info *acpi);
    } sources[] = {
        {"pm-timer", rate_by_pm_timer},
        {"hpet", rate_by_hpet},
        {"pit", rate_by_pit},
        {"cpuid", rate_by_cpuid},
    };
    for (size_t i = 0; i < sizeof sources / sizeof sources[0]; i++) {
        uint64_t hertz = sources[i].rate(acpi);
        if (hertz >= LOWEST_HERTZ && hertz <= HIGHEST_HERTZ)
            return (clock_rate){hertz, sources[i].name};
    }
    return (clock_rate){GUESSED_HERTZ, NULL};
}

clock_rate clock_init(const acpi_info *acpi)
{
    clock_rate rate = find_rate(acpi);
    tick_length = (SECOND << 32) / rate.hertz;
    first_tick = rdtsc();
    return rate;
}

uint64_t platform_nanoseconds(void)
{
    uint64_t ticks = rdtsc() + this_cpu()->tick_offset - first_tick;
    return (uint64_t)((unsigned __int128)ticks * tick_length >> 32);
}
