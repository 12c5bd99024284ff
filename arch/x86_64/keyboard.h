/* A PS/2 keyboard behind an 8042 controller, polled. platform_poll is here too. */
#ifndef ARCH_KEYBOARD_H
#define ARCH_KEYBOARD_H

#include <stdbool.h>

/* False: no controller answers. ACPI's flag for it is wrong too often to ask. */
bool keyboard_init(void);

/* Asks the controller to pulse the CPU's reset line. */
void keyboard_pulse_reset(void);

#endif
