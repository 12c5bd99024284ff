/* What each of the 256 interrupt vectors is used for. The IDT and all that raise one agree here. */
#ifndef ARCH_VECTOR_NUMBERS_H
#define ARCH_VECTOR_NUMBERS_H

#define EXCEPTION_COUNT 32
#define VECTOR_STUB_SIZE 16
#define VECTOR_NMI 2

#ifndef __ASSEMBLER__

enum {
    VECTOR_DOUBLE_FAULT = 8,
    VECTOR_PAGE_FAULT = 14,
    VECTOR_MACHINE_CHECK = 18,
    VECTOR_PIC = 0x20, /* 16 of them. */
    /* The highest priority, so that nothing that firmware left in service can hold them back. */
    VECTOR_WAKE = 0xf0,
    VECTOR_TIMER = 0xf1,
    VECTOR_SPURIOUS = 0xff,
};

#endif

#endif
