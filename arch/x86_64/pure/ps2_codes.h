/* What the bytes from a PS/2 keyboard, in scan code set 1, and from a PS/2 mouse mean. */
#ifndef ARCH_PS2_CODES_H
#define ARCH_PS2_CODES_H

#include "input_queue.h"

/* All zero at the start. */
typedef struct ps2_keyboard {
    bool extended;   /* After the prefix E0. */
    uint8_t skipped; /* Bytes that remain of the Pause key's sequence. */
} ps2_keyboard;

/* Applies a byte to the keys that are down, as a US keyboard names them. */
void ps2_decode_key(ps2_keyboard *keyboard, uint8_t byte, key_set *keys);

/* All zero at the start, but for `has_wheel`. */
typedef struct ps2_mouse {
    bool has_wheel;
    uint8_t packet[4], length;
} ps2_mouse;

/* True: the byte ends a packet, which sets the buttons and the motion. */
bool ps2_decode_mouse(ps2_mouse *mouse, uint8_t byte, key_set *buttons, pointer_motion *motion);

#endif
