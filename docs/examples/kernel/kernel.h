#ifndef EXAMPLES_KERNEL_H
#define EXAMPLES_KERNEL_H

#include <stddef.h>
#include <stdint.h>

/* main.c: where boot.S sends each CPU. Only CPU 0 has the information. */
_Noreturn void cpu_main(uint32_t cpu, const uint32_t *multiboot2_information);

/* vector_state.c: each CPU calls it before it runs any of the renderer. */
void enable_vector_state(void);

/* parallel_for.c: one CPU calls the first, which is a tsr_run_tasks, and the rest the second. */
void parallel_for(void *context, void (*task)(void *argument, uint32_t index), void *argument,
                  uint32_t count);
_Noreturn void work_forever(void);

/* cpus.c */
void start_other_cpus(void);
uint32_t apic_id(void);

/* bytes.c: all that the renderer asks of its surroundings. */
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
int memcmp(const void *a, const void *b, size_t size);

static inline void out_byte(uint16_t port, uint8_t value)
{
    __asm__ volatile("outb %0, %1" : : "a"(value), "Nd"(port));
}

#endif
