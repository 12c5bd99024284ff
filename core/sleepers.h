/* Halting until a condition holds, and a lock that halts instead of spinning for long. */
#ifndef CORE_SLEEPERS_H
#define CORE_SLEEPERS_H

#include <stdatomic.h>

#include "core/platform.h"

#define CACHE_LINE 64

/*
 * The CPUs that wait for one condition. A sleeper joins the set and then tests the condition; a
 * waker makes it true and then reads the set. All four steps are sequentially consistent, so at
 * least one side sees the other, and no wake-up is lost.
 */
typedef struct sleepers {
    _Atomic uint64_t words[PLATFORM_MAX_CPUS / 64];
} sleepers;

/* Halts unless `ready(argument)`. It may return early, so call it in a loop. */
void sleepers_wait(sleepers *set, bool (*ready)(void *argument), void *argument);

/* Wakes the lowest-numbered sleeper, if there is one below `limit`. */
void sleepers_wake_one(sleepers *set, uint32_t limit);

/* In a virtual machine the holder can lose its core, and spinning would only keep it off longer. */
typedef struct lock {
    _Atomic bool held;
    _Atomic uint32_t waiting;
    sleepers waiters;
} lock;

void lock_acquire(lock *mutex);
void lock_release(lock *mutex);

#endif
