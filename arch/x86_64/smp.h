/* Starting the other CPUs. platform_start_cpus is here too. */
#ifndef ARCH_SMP_H
#define ARCH_SMP_H

#include "cpu.h"
#include "pure/acpi.h"

/* After lapic_init: returns how many CPUs there are, counting this one. */
uint32_t smp_init(const acpi_info *acpi);

/* If these are set, the boot CPU calls the first for each CPU that is to run, and that CPU the
 * second. */
extern void (*smp_before_work)(uint32_t cpu), (*smp_on_own_cpu)(uint32_t cpu);

/* Called by trampoline.S. It returns if this CPU is to stay out. */
void smp_arrive(cpu_state *self);

#endif
