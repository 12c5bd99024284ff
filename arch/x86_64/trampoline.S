/* From a start-up IPI, in real mode, to smp_arrive in long mode. */
#include "long_mode.inc"

/* smp.c copies this to a page below 1 MiB. It runs on any, as CS then points to its start. */
    .section .rodata
    .code16
    .globl trampoline_start, trampoline_end
trampoline_start:
    cli
    cld
    lgdtl %cs:(gdt_pointer - trampoline_start)
    enable_long_mode kernel_page_tables
    ljmpl $SELECTOR_CODE, $ap_entry64
gdt_pointer:
    .short BOOT_GDT_LIMIT
    .long boot_gdt
trampoline_end:

/*
 * CPUs arrive together, and one may come long after the boot CPU gave up on it. So nothing here is
 * meant for one CPU: each takes the next of the prepared `cpu_state`s, whose stack lies below it.
 */
    .text
    .code64
ap_entry64:
    clear_data_segments
    mov $1, %eax
    lock xadd %eax, smp_next_seat(%rip)
    cmp smp_seat_count(%rip), %eax
    jae 1f
    mov smp_seats(, %rax, 8), %rdi
    mov %rdi, %rsp
    call smp_arrive
1:  hlt
    jmp 1b
