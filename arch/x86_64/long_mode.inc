/* The step that the boot CPU takes from protected mode, and the others straight from real mode. */
#include "x86.h"

/*
 * Turns on paging, with the tables at `root`, and SSE. The GDT is loaded, and a far jump follows.
 * Each register is written whole: a CPU may start with its caches off. Clobbers eax to edx.
 */
.macro enable_long_mode root
    mov $(CR4_PAE | CR4_MCE | CR4_OSFXSR | CR4_OSXMMEXCPT), %eax
    mov %eax, %cr4
    mov $\root, %eax
    mov %eax, %cr3

    /* Firmware can hide the no-execute bit, and then setting NXE faults. */
    mov $CPUID_EXTENDED_FEATURES, %eax
    cpuid
    mov $EFER_LME, %eax
    test $CPUID_EXTENDED_EDX_NX, %edx
    jz 1f
    or $EFER_NXE, %eax
1:  xor %edx, %edx
    mov $IA32_EFER, %ecx
    wrmsr

    mov $(CR0_PG | CR0_WP | CR0_NE | CR0_ET | CR0_MP | CR0_PE), %eax
    mov %eax, %cr0
.endm

/* Long mode ignores the data segments, but iretq checks the SS that it restores. Null is valid. */
.macro clear_data_segments
    xor %eax, %eax
    mov %eax, %ss
    mov %eax, %ds
    mov %eax, %es
.endm

#define BOOT_GDT_LIMIT 15
