/* What each CPU has of its own, and the registers that each must set for itself. */
#ifndef ARCH_CPU_H
#define ARCH_CPU_H

#include "core/platform.h"

#include <stdatomic.h>

#define EXCEPTION_STACK_SIZE 16384
#define INTERRUPT_STACK_SIZE 1024

/*
 * Exceptions change stacks, so that an overflow can be reported. Those that can strike during
 * another exception have a stack of their own. So do interrupts, because the C library keeps values
 * just below its stack pointer.
 */
enum {
    IST_FAULT = 1,
    IST_EMERGENCY = 2,
    IST_INTERRUPT = 3
};

typedef struct __attribute__((packed)) task_state {
    uint32_t reserved0;
    uint64_t rsp[3], reserved1, ist[7], reserved2;
    uint16_t reserved3, io_map_base;
} task_state;

typedef struct cpu_state {
    struct cpu_state *self; /* First, for this_cpu. */
    uint32_t number, apic_id;
    uint64_t tick_offset;    /* Brings its time-stamp counter in line with the boot CPU's. */
    const char *stack_guard; /* The unmapped page below its stack... */
    const char *stack_top;   /* ...and the end of that. */
    atomic_bool stopped;     /* By a panic. */
    uint64_t gdt[5];
    task_state tss;
    _Alignas(64)
        atomic_int sleep_state; /* Other CPUs write it, so it has a cache line to itself. */
    _Alignas(64) char exception_stacks[2][EXCEPTION_STACK_SIZE];
    char interrupt_stack[INTERRUPT_STACK_SIZE];
} cpu_state;

/* The running CPUs by number, then nulls. */
extern cpu_state *_Atomic cpus[PLATFORM_MAX_CPUS];

/* Makes `self` this CPU's, and sets its GDT, TSS, vector state and memory types. */
void cpu_init(cpu_state *self);

static inline cpu_state *this_cpu(void)
{
    cpu_state *self;
    __asm__ volatile("mov %%gs:0, %0" : "=r"(self));
    return self;
}

/* A bit for each feature of this CPU that vector code may depend on. */
uint64_t cpu_vector_features(void);

/* Whether this CPU is a performance or an efficiency core, or plain if the processor has one kind.
 */
cpu_kind cpu_core_kind(void);

/* How many of the lowest bits of an APIC id tell one core's threads apart. */
uint32_t cpu_thread_bits(void);

/* Whether QEMU is translating its instructions. */
bool cpu_is_emulated(void);

/* The model's name, in a static buffer. */
const char *cpu_brand(void);

#endif
