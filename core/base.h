/* Small tools for core/, the ports and the demos. */
#ifndef CORE_BASE_H
#define CORE_BASE_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define MILLISECOND 1000000ull /* In nanoseconds, as all times are. */
#define SECOND (1000 * MILLISECOND)

#endif
