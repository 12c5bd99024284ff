/* The IDT, which leads every vector to its entry point in vectors.S. All CPUs share it. */
#ifndef ARCH_IDT_H
#define ARCH_IDT_H

void idt_build(void);

/* Any CPU: starts to use it. Exceptions are reported once cpu_init has given them their stacks. */
void idt_load(void);

#endif
