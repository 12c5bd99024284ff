/* Wakes every other CPU with one broadcast. That suits a VM; arch/x86_64/smp.c suits any PC. */
#include "kernel.h"

#define APIC_ID ((volatile uint32_t *)0xfee00020)
#define APIC_COMMAND ((volatile uint32_t *)0xfee00300)
#define TO_ALL_OTHERS 0xc4000
#define INIT 0x500
#define STARTUP 0x600
#define TRAMPOLINE_PAGE 8

extern const char trampoline[], trampoline_end[];

static void send(uint32_t command, uint32_t microseconds)
{
    *APIC_COMMAND = TO_ALL_OTHERS | command;
    while (microseconds-- > 0)
        out_byte(0x80, 0); /* This port takes about a microsecond. */
}

void start_other_cpus(void)
{
    memcpy((void *)(TRAMPOLINE_PAGE << 12), trampoline,
           (uintptr_t)trampoline_end - (uintptr_t)trampoline);
    send(INIT, 10000);
    send(STARTUP | TRAMPOLINE_PAGE, 200);
    send(STARTUP | TRAMPOLINE_PAGE, 200);
}

uint32_t apic_id(void)
{
    return *APIC_ID >> 24;
}
