/* A CPU is a thread, and its wake-up token is a futex. */
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "arch/host/host.h"

enum {
    TOKEN_ABSENT,
    TOKEN_PRESENT,
    TOKEN_AWAITED, /* Absent, and the owner may be asleep: only now does a waker need the kernel. */
};

static struct cpu {
    _Alignas(64) _Atomic uint32_t token;
} cpus[PLATFORM_MAX_CPUS];

void (*host_prepare_thread)(void);

static _Thread_local uint32_t current_cpu;
static void (*worker_main)(uint32_t cpu);

uint32_t host_count_cpus(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed))
        return PLATFORM_MAX_CPUS; /* It fails only when there are more than the set holds. */
    return (uint32_t)CPU_COUNT(&allowed);
}

static void *thread_main(void *cpu)
{
    current_cpu = (uint32_t)((struct cpu *)cpu - cpus);
    if (host_prepare_thread)
        host_prepare_thread();
    worker_main(current_cpu);
    return NULL;
}

uint32_t platform_start_cpus(uint32_t limit, void (*worker)(uint32_t cpu))
{
    worker_main = worker;
    uint32_t count = 1;
    for (pthread_t thread; count < limit; count++) {
        if (pthread_create(&thread, NULL, thread_main, &cpus[count]))
            break;
        pthread_detach(thread);
    }
    return count;
}

uint32_t platform_current_cpu(void)
{
    return current_cpu;
}

void platform_halt(void)
{
    _Atomic uint32_t *token = &cpus[current_cpu].token;
    uint32_t absent = TOKEN_ABSENT;
    if (atomic_compare_exchange_strong(token, &absent, TOKEN_AWAITED))
        syscall(SYS_futex, token, FUTEX_WAIT_PRIVATE, TOKEN_AWAITED, NULL);
    atomic_exchange(token, TOKEN_ABSENT);
}

void platform_wake(uint32_t cpu)
{
    _Atomic uint32_t *token = &cpus[cpu].token;
    if (atomic_exchange(token, TOKEN_PRESENT) == TOKEN_AWAITED)
        syscall(SYS_futex, token, FUTEX_WAKE_PRIVATE, 1);
}

uint64_t platform_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
