/* Running a function on another stack. */
#ifndef ARCH_SWITCH_STACK_H
#define ARCH_SWITCH_STACK_H

#include <stdint.h>

/* Leaves this stack, noting where in `leaving`, and goes on from where `entering` was left. */
void switch_stack(void **leaving, void *entering);

/* What to enter so as to call `function`, which never returns, on the stack that ends at `top`. */
static inline void *stack_that_starts(void (*function)(void), void *top)
{
    /* As if it had been left at the function's start, and aligned for that. */
    enum {
        SAVED_REGISTERS = 6
    };
    uintptr_t *return_address = (uintptr_t *)top - 2;
    *return_address = (uintptr_t)function;
    return return_address - SAVED_REGISTERS;
}

#endif
