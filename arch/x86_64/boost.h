/* With no operating system to ask for more, a CPU's clock stays wherever the firmware left it. */
#ifndef ARCH_BOOST_H
#define ARCH_BOOST_H

/* The boot CPU asks for full speed if it can, and returns how: "hwp", "cppc" or "none". */
const char *boost_init(void);

/* Another CPU does the same, if the boot CPU did. */
void boost_adopt(void);

#endif
