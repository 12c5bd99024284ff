/* Stopping the machine after a failure. platform_fail is here too. */
#ifndef ARCH_PANIC_H
#define ARCH_PANIC_H

/* Any CPU. Only the first to call it returns, once the others have stopped or timed out. */
void panic_take_over(void);

#endif
