/* Halting a CPU that has nothing to do, and waking it. */
#include "clock.h"
#include "cpu.h"
#include "lapic.h"
#include "vector_numbers.h"
#include "x86.h"

/* Input is polled, so a sleep is short enough to keep it prompt. */
#define LONGEST_SLEEP (10 * MILLISECOND)

/*
 * Both sides exchange the one word, and each exchange is a full fence. So either the sleeper sees
 * the token and does not halt, or the waker sees HALTING and sends an interrupt.
 */
enum {
    AWAKE,
    HALTING,
    HAS_TOKEN
};

void platform_halt(void)
{
    atomic_int *state = &this_cpu()->sleep_state;
    disable_interrupts(); /* Or the interrupt could come and go just before the halt. */
    if (atomic_exchange(state, HALTING) == HAS_TOKEN)
        enable_interrupts();
    else
        enable_interrupts_and_halt();
    atomic_exchange(state, AWAKE);
}

void platform_wake(uint32_t cpu)
{
    cpu_state *sleeper = cpus[cpu];
    if (atomic_exchange(&sleeper->sleep_state, HAS_TOKEN) == HALTING)
        lapic_send(sleeper->apic_id, IPI_FIXED | VECTOR_WAKE);
}

void platform_idle_until(uint64_t deadline)
{
    uint64_t now = platform_nanoseconds();
    if (now >= deadline)
        return;
    disable_interrupts();
    if (lapic_set_timer(deadline - now < LONGEST_SLEEP ? deadline - now : LONGEST_SLEEP))
        enable_interrupts_and_halt();
    else
        enable_interrupts(); /* With no timer to end a halt, the caller polls. */
}
