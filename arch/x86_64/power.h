/* After the last frame: platform_finish turns the machine off, restarts it, or holds the picture.
 */
#ifndef ARCH_POWER_H
#define ARCH_POWER_H

/* Maps those of ACPI's registers that are in memory, while the address space may still change. */
void power_init(void);

#endif
