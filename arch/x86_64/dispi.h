/* The display registers that Bochs defined, and that QEMU and VirtualBox have too. No PC does. */
#ifndef ARCH_DISPI_H
#define ARCH_DISPI_H

#include "pure/multiboot2.h"

/*
 * If they show this mode, corrects it to what they really do, and returns whether video memory has
 * a second page. QEMU rounds a width down to a multiple of 8, and its firmware does not say so.
 */
bool dispi_adopt(boot_screen *mode);

/* Shows video memory from this row on. */
void dispi_show(uint32_t first_row);

#endif
