/* Ending in failure. platform_fail is here too. */
#ifndef ARCH_PANIC_H
#define ARCH_PANIC_H

#include <stdint.h>

/* What vectors.S and the CPU push. */
typedef struct exception_frame {
    uint64_t vector, error_code, rip, cs, rflags, rsp, ss;
} exception_frame;

/* Any CPU: stops the others, and says what happened where, on the serial port and the screen. */
_Noreturn void panic_on_exception(const exception_frame *frame);

#endif
