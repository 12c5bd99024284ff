/*
 * Setting a device up takes many waits, and a bad one makes them long. So that work is an errand:
 * plain, sequential code on a stack of its own, which gives the CPU back to the frame when it
 * waits.
 */
#ifndef ARCH_ERRAND_H
#define ARCH_ERRAND_H

#include "arch/x86_64/clock.h"

/* Called once, while the address space may still change. `work` never returns. */
void errand_init(void (*work)(void));

/* Runs the errand until it next waits. */
void errand_resume(void);

/* The rest are for the errand itself. This returns at the next errand_resume. */
void errand_yield(void);

void errand_sleep_until(uint64_t deadline);

/*
 * Waits for `done`, for at most `timeout`, and returns its last answer. A sound device answers in
 * a millisecond or two, so it spins for that long before it yields.
 */
bool errand_wait(bool (*done)(void *argument), void *argument, uint64_t timeout);

#endif
