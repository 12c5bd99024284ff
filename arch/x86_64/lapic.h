/* Each CPU's local APIC, in xAPIC or x2APIC mode: inter-processor interrupts and a timer. */
#ifndef ARCH_LAPIC_H
#define ARCH_LAPIC_H

#include "pure/acpi.h"

/* Commands for lapic_send. An ordinary interrupt is IPI_FIXED plus its vector. */
enum {
    IPI_FIXED = 0x4000,
    IPI_NMI = 0x4400,
    IPI_INIT = 0xc500,
    IPI_INIT_DEASSERT = 0x8500,
    IPI_STARTUP = 0x4600, /* Plus the number of the page to start at. */
};

/* Chooses the mode for all CPUs, and enables it here. `may_switch`: into x2APIC mode. */
void lapic_init(const acpi_info *acpi, bool may_switch);

/* "xapic", "x2apic" or "none". */
const char *lapic_mode_name(void);

bool lapic_can_reach(uint32_t apic_id);

/* Any CPU, from here on. */
void lapic_enable(void);
uint32_t lapic_id(void);
void lapic_send(uint32_t apic_id, uint32_t command);

/* Ends the interrupt if it came through the APIC. A spurious one must not be answered. */
void lapic_acknowledge(uint8_t vector);

/* Raises VECTOR_TIMER once, after at most about that long. False: there is no timer. */
bool lapic_set_timer(uint32_t nanoseconds);

#endif
