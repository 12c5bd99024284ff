/* The IDT. An exception is a panic, and an interrupt does nothing but end a halt. */
#ifndef ARCH_INTERRUPTS_H
#define ARCH_INTERRUPTS_H

#define EXCEPTION_COUNT 32
#define VECTOR_STUB_SIZE 16

#ifndef __ASSEMBLER__

#include <stdint.h>

enum {
    VECTOR_NMI = 2,
    VECTOR_DOUBLE_FAULT = 8,
    VECTOR_PAGE_FAULT = 14,
    VECTOR_MACHINE_CHECK = 18,
    VECTOR_PIC = 0x20, /* 16 of them. */
    /* The highest priority, so that nothing that firmware left in service can hold them back. */
    VECTOR_WAKE = 0xf0,
    VECTOR_TIMER = 0xf1,
    VECTOR_SPURIOUS = 0xff,
};

/*
 * Exceptions change stacks, so that an overflow can be reported. Those that can strike during
 * another exception have a stack of their own.
 */
enum {
    IST_FAULT = 1,
    IST_EMERGENCY = 2,
    IST_COUNT = 2
};

/* Builds the IDT and silences the 8259s. */
void interrupts_init(void);

/* Any CPU: starts to use the IDT. */
void interrupts_load(void);

/* Called by vectors.S, with the interrupted code's vector registers still live. */
void interrupts_acknowledge(uint8_t vector);

#endif
#endif
