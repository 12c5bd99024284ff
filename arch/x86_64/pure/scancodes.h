/* Turns the bytes of scan code set 1 into the keys of a US keyboard. */
#ifndef ARCH_SCANCODES_H
#define ARCH_SCANCODES_H

#include <stdbool.h>
#include <stdint.h>

/* All zero at the start. */
typedef struct scancode_decoder {
    bool extended, shifted;
} scancode_decoder;

/* The key of core/platform.h whose press this byte completes, or 0. */
int scancode_decode(scancode_decoder *decoder, uint8_t byte);

#endif
