/* Reads the few facts that the kernel needs from ACPI's tables, with no AML interpreter. */
#ifndef ARCH_ACPI_H
#define ARCH_ACPI_H

#include "arch/x86_64/bytes.h"
#include "core/platform.h"

#define ACPI_RSDP_SIZE 36

/* A one-byte register. */
typedef struct acpi_register {
    uint64_t address;
    bool in_memory; /* Or else it is an I/O port. */
} acpi_register;

/* Whatever the firmware lacks is zero. The 16-bit addresses are I/O ports. */
typedef struct acpi_info {
    bool has_tables, has_madt;

    /* Enabled CPUs, each once, in the MADT's order. The boot CPU may be anywhere, or missing. */
    uint32_t cpu_count;
    uint32_t apic_ids[PLATFORM_MAX_CPUS];
    bool x2apic_opt_out; /* The firmware's own code cannot cope with that mode. */

    uint16_t pm_timer;
    uint64_t hpet_address;

    uint16_t smi_command, pm1a_control, pm1b_control;
    uint8_t acpi_enable;
    acpi_register sleep_control; /* What hardware-reduced ACPI has in place of those. */
    bool has_s5;
    uint8_t s5_type_a, s5_type_b;

    acpi_register reset_register;
    uint8_t reset_value;
} acpi_info;

/* Makes `size` bytes of physical memory readable for good, or returns NULL. */
typedef const void *acpi_map_function(uint64_t address, size_t size);

void acpi_parse(const uint8_t rsdp[ACPI_RSDP_SIZE], acpi_map_function *map, acpi_info *info);

#endif
