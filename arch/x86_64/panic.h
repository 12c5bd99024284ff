/* Stopping the machine after a failure. platform_fail is here too. */
#ifndef ARCH_PANIC_H
#define ARCH_PANIC_H

#include "cpu.h"

/* The first CPU to fail, or NULL. It alone has the screen and the serial port from then on. */
extern cpu_state *_Atomic panic_survivor;

/* Any CPU. Only the first to call it returns, once the others have stopped or timed out. */
void panic_take_over(void);

#endif
