/* Answering the interrupt controllers. An interrupt does nothing else but end a halt. */
#ifndef ARCH_INTERRUPTS_H
#define ARCH_INTERRUPTS_H

#include <stdint.h>

/* Masks the 8259s, and moves their vectors clear of the exceptions. */
void interrupts_init(void);

/* Called by vectors.S, with the interrupted code's vector registers still live. */
void interrupts_acknowledge(uint8_t vector);

#endif
