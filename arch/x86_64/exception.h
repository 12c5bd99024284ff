/* Turns a CPU exception into a failure with a message that says what went wrong. */
#ifndef ARCH_EXCEPTION_H
#define ARCH_EXCEPTION_H

#include <stdint.h>

#include "core/text.h"

/* What vectors.S and the CPU push. */
typedef struct exception_frame {
    uint64_t vector, error_code, rip, cs, rflags, rsp, ss;
} exception_frame;

/* Any CPU: adds the function that an address is in, if the program came with its names. */
void exception_name_place(text *message, uintptr_t address, uintptr_t stack);

/* Any CPU: stops the others, and says what happened where, on the serial port and the screen. */
_Noreturn void exception_report(const exception_frame *frame);

#endif
