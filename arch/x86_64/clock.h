/* Time, from the time-stamp counter. Until it is calibrated it serves only for deadlines. */
#ifndef ARCH_CLOCK_H
#define ARCH_CLOCK_H

#include "core/base.h"
#include "pure/acpi.h"

#define MICROSECOND 1000ull

typedef struct clock_rate {
    uint64_t hertz;
    const char *source; /* "pm-timer", "hpet", "pit", "cpuid", or NULL if it is a guess. */
} clock_rate;

/* Measures the counter against the first timer that works. */
clock_rate clock_init(const acpi_info *acpi);

/* Any CPU. Spins until `condition` holds or the time is up, and says whether it held. */
#define WAIT_UNTIL(condition, nanoseconds)                                             \
    __extension__({                                                                    \
        uint64_t deadline_ = platform_nanoseconds() + (nanoseconds);                   \
        bool late_, held_;                                                             \
        do {                                                                           \
            /* In this order, time lost to a hypervisor still leaves one more look. */ \
            late_ = platform_nanoseconds() >= deadline_;                               \
            held_ = (condition);                                                       \
        } while (!held_ && !late_);                                                    \
        held_;                                                                         \
    })

static inline void clock_delay(uint64_t nanoseconds)
{
    WAIT_UNTIL(false, nanoseconds);
}

#endif
