/* The few of Linux's system calls that a C library needs. Any other fails with ENOSYS. */
#ifndef ARCH_LIBC_SYSCALLS_H
#define ARCH_LIBC_SYSCALLS_H

#include <stdint.h>

/* Called by entry.S, on any CPU. An error is negative. */
long syscall_answer(long number, const long *arguments);

/* While this is set, `clone` stores its thread pointer there, and starts nothing. */
extern uint64_t *syscall_cloned_thread;

#endif
