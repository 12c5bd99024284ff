#include "lapic.h"

#include "clock.h"
#include "paging.h"
#include "vector_numbers.h"
#include "x86.h"

enum {
    IA32_APIC_BASE = 0x1b,
    APIC_BASE_EXTD = 1 << 10,
    APIC_BASE_EN = 1 << 11
};
enum {
    IA32_X2APIC_FIRST = 0x800
};

/* Offsets in the xAPIC's page. The x2APIC has an MSR for every 16 bytes of it. */
enum {
    APIC_ID = 0x020,
    APIC_TPR = 0x080,
    APIC_EOI = 0x0b0,
    APIC_SVR = 0x0f0,
    APIC_ISR = 0x100,
    APIC_ICR_LOW = 0x300,
    APIC_ICR_HIGH = 0x310,
    APIC_LVT_TIMER = 0x320,
    APIC_LVT_LINT0 = 0x350,
    APIC_INITIAL_COUNT = 0x380,
    APIC_CURRENT_COUNT = 0x390,
    APIC_DIVIDE_CONFIGURATION = 0x3e0,
};

enum {
    SVR_ENABLE = 1 << 8,
    ICR_SEND_PENDING = 1 << 12,
    LVT_MASKED = 1 << 16,
    DIVIDE_BY_16 = 3
};
enum {
    XAPIC_BROADCAST_ID = 0xff
};

static enum {
    MODE_NONE,
    MODE_XAPIC,
    MODE_X2APIC
} mode;
static volatile uint32_t *xapic;
static uint64_t timer_ticks_per_ms;

static uint32_t read_register(unsigned offset)
{
    return mode == MODE_X2APIC ? rdmsr(IA32_X2APIC_FIRST + offset / 16) : xapic[offset / 4];
}

static void write_register(unsigned offset, uint32_t value)
{
    if (mode == MODE_X2APIC)
        wrmsr(IA32_X2APIC_FIRST + offset / 16, value);
    else
        xapic[offset / 4] = value;
}

void lapic_enable(void)
{
    /* The only way into x2APIC mode is through xAPIC mode, and the only way out through neither. */
    uint64_t base = rdmsr(IA32_APIC_BASE);
    if (mode == MODE_XAPIC && (base & APIC_BASE_EXTD)) {
        base &= ~(uint64_t)(APIC_BASE_EN | APIC_BASE_EXTD);
        wrmsr(IA32_APIC_BASE, base);
    }
    if (!(base & APIC_BASE_EN))
        wrmsr(IA32_APIC_BASE, base | APIC_BASE_EN);
    if (mode == MODE_X2APIC && !(base & APIC_BASE_EXTD))
        wrmsr(IA32_APIC_BASE, base | APIC_BASE_EN | APIC_BASE_EXTD);

    write_register(APIC_SVR, SVR_ENABLE | VECTOR_SPURIOUS);
    write_register(APIC_TPR, 0);
    write_register(APIC_LVT_LINT0, LVT_MASKED);
    write_register(APIC_LVT_TIMER, VECTOR_TIMER);
    write_register(APIC_DIVIDE_CONFIGURATION, DIVIDE_BY_16);
    write_register(APIC_INITIAL_COUNT, 0);
}

/* The clock is read outside the count, so a delay makes the rate low and sleeps end early. */
static void measure_timer(void)
{
    uint64_t start = platform_nanoseconds();
    write_register(APIC_INITIAL_COUNT, UINT32_MAX);
    clock_delay(2 * MILLISECOND);
    uint64_t ticks = UINT32_MAX - read_register(APIC_CURRENT_COUNT);
    timer_ticks_per_ms = ticks * MILLISECOND / (platform_nanoseconds() - start);
    write_register(APIC_INITIAL_COUNT, 0);
}

/* An IPI is then one write with nothing to wait for, and under a hypervisor one exit, not three. */
static bool prefers_x2apic(const acpi_info *acpi)
{
    for (uint32_t i = 0; i < acpi->cpu_count; i++)
        if (acpi->apic_ids[i] >= XAPIC_BROADCAST_ID)
            return true;
    return !acpi->x2apic_opt_out;
}

void lapic_init(const acpi_info *acpi, bool may_switch)
{
    cpuid_result features = cpuid(1);
    if (!(features.edx & CPUID_1_EDX_APIC))
        return;

    /* Firmware that hands over in x2APIC mode may have locked it. */
    uint64_t base = rdmsr(IA32_APIC_BASE);
    bool can_switch = may_switch && (features.ecx & CPUID_1_ECX_X2APIC);
    if ((base & APIC_BASE_EXTD) || (can_switch && prefers_x2apic(acpi))) {
        mode = MODE_X2APIC;
    } else {
        /* The MADT has this address too, but there may be no MADT. */
        xapic = paging_map_device(base & PAGE_ADDRESS, PAGE_SIZE);
        if (!xapic)
            return;
        mode = MODE_XAPIC;
    }
    lapic_enable();
    measure_timer();
}

const char *lapic_mode_name(void)
{
    static const char *const names[] = {"none", "xapic", "x2apic"};
    return names[mode];
}

bool lapic_can_reach(uint32_t apic_id)
{
    return mode == MODE_X2APIC || (mode == MODE_XAPIC && apic_id < XAPIC_BROADCAST_ID);
}

uint32_t lapic_id(void)
{
    if (mode == MODE_NONE)
        return 0;
    return mode == MODE_X2APIC ? read_register(APIC_ID) : read_register(APIC_ID) >> 24;
}

void lapic_send(uint32_t apic_id, uint32_t command)
{
    if (mode == MODE_X2APIC) {
        /* This wrmsr does not wait for earlier stores, which the receiver is about to read. */
        __asm__ volatile("mfence; lfence" : : : "memory");
        wrmsr(IA32_X2APIC_FIRST + APIC_ICR_LOW / 16, (uint64_t)apic_id << 32 | command);
    } else if (mode == MODE_XAPIC) {
        /* The CPU keeps uncached stores in order, so only the compiler needs a fence. */
        __asm__ volatile("" : : : "memory");
        WAIT_UNTIL(!(read_register(APIC_ICR_LOW) & ICR_SEND_PENDING), 10 * MILLISECOND);
        write_register(APIC_ICR_HIGH, apic_id << 24);
        write_register(APIC_ICR_LOW, command);
    }
}

void lapic_acknowledge(uint8_t vector)
{
    if (mode != MODE_NONE && (read_register(APIC_ISR + vector / 32 * 16) >> vector % 32 & 1))
        write_register(APIC_EOI, 0);
}

bool lapic_set_timer(uint32_t nanoseconds)
{
    if (timer_ticks_per_ms == 0)
        return false;
    write_register(APIC_INITIAL_COUNT, 1 + nanoseconds * timer_ticks_per_ms / MILLISECOND);
    return true;
}
