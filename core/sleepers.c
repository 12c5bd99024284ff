#include "core/sleepers.h"

#define LOCK_SPINS 256

void sleepers_wait(sleepers *set, bool (*ready)(void *argument), void *argument)
{
    uint32_t cpu = platform_current_cpu();
    _Atomic uint64_t *word = &set->words[cpu / 64];
    uint64_t bit = UINT64_C(1) << cpu % 64;

    atomic_fetch_or(word, bit);
    if (!ready(argument))
        platform_halt();
    atomic_fetch_and(word, ~bit);
}

void sleepers_wake_one(sleepers *set, uint32_t limit)
{
    for (uint32_t base = 0; base < limit; base += 64) {
        _Atomic uint64_t *word = &set->words[base / 64];
        for (uint64_t asleep = atomic_load(word); asleep;) {
            uint32_t cpu = base + (uint32_t)__builtin_ctzll(asleep);
            if (cpu >= limit)
                return;
            /* Whoever takes the bit sends the wake-up, so two wakers rouse two sleepers. */
            if (atomic_compare_exchange_weak(word, &asleep, asleep & (asleep - 1))) {
                platform_wake(cpu);
                return;
            }
        }
    }
}

static bool is_free(void *mutex)
{
    return !atomic_load(&((lock *)mutex)->held);
}

void lock_acquire(lock *mutex)
{
    for (;;) {
        for (int spin = 0; spin < LOCK_SPINS; spin++) {
            if (is_free(mutex) && !atomic_exchange(&mutex->held, true))
                return;
            __builtin_ia32_pause();
        }
        atomic_fetch_add(&mutex->waiting, 1);
        sleepers_wait(&mutex->waiters, is_free, mutex);
        atomic_fetch_sub(&mutex->waiting, 1);
    }
}

void lock_release(lock *mutex)
{
    atomic_store(&mutex->held, false);
    if (atomic_load(&mutex->waiting))
        sleepers_wake_one(&mutex->waiters, PLATFORM_MAX_CPUS);
}
