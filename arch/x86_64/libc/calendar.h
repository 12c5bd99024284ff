/* The date and time, from the battery-backed clock, which is taken to run on UTC. */
#ifndef ARCH_LIBC_CALENDAR_H
#define ARCH_LIBC_CALENDAR_H

#include <stdint.h>

/* Nanoseconds since 1970, or since the boot if there is no such clock. */
uint64_t calendar_now(void);

#endif
