/* A PS/2 keyboard and mouse behind an 8042 controller. */
#ifndef ARCH_PS2_H
#define ARCH_PS2_H

/* Adds those that answer to the roster. ACPI's flag for the controller is wrong too often to ask.
 */
void ps2_init(void);

/* Passes on whatever they have sent. */
void ps2_poll(void);

/* Asks the controller to pulse the CPU's reset line. */
void ps2_pulse_reset(void);

#endif
