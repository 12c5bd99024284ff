/* Reads the few facts that the kernel needs from ACPI's tables, with no AML interpreter. */
#ifndef ARCH_ACPI_H
#define ARCH_ACPI_H

#include "arch/x86_64/bytes.h"
#include "core/platform.h"

#define ACPI_RSDP_SIZE 36

/* Whatever the firmware lacks is zero. Registers are I/O ports, but for the HPET's. */
typedef struct acpi_info {
    bool has_tables, has_madt;

    /* Enabled CPUs, each once, in the MADT's order. The boot CPU may be anywhere, or missing. */
    uint32_t cpu_count;
    uint32_t apic_ids[PLATFORM_MAX_CPUS];

    uint16_t pm_timer;
    uint64_t hpet_address;

    uint16_t smi_command, pm1a_control, pm1b_control;
    uint8_t acpi_enable;
    bool has_s5;
    uint8_t s5_type_a, s5_type_b;

    uint16_t reset_register;
    uint8_t reset_value;
} acpi_info;

/* Makes `size` bytes of physical memory readable for good, or returns NULL. */
typedef const void *acpi_map_function(uint64_t address, size_t size);

void acpi_parse(const uint8_t rsdp[ACPI_RSDP_SIZE], acpi_map_function *map, acpi_info *info);

#endif
