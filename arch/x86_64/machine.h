/* What the kernel has found out, and how it tells the user. Both are filled in during boot. */
#ifndef ARCH_MACHINE_H
#define ARCH_MACHINE_H

#include "core/text.h"
#include "pure/acpi.h"

extern platform_machine machine;
extern acpi_info machine_acpi;

/* Any CPU. Firmware and chipsets send NMIs for reasons of their own, so one is only noted. */
extern _Atomic bool machine_had_nmi;

/* Boot CPU: something is missing, and the kernel goes on without it. */
void notice(const char *format, ...) PRINTF_LIKE(1);

#endif
